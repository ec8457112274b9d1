# Sourced after install.sh by the scripts that run the Windows build.

windows=x86_64-pc-windows-gnu

# This Wine has its own folder, so the user's Wine is neither changed nor stopped.
export WINEPREFIX=$target/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8

install_windows_tools() {
    need x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64 wine:wine
    [[ -e /usr/lib/wine/wine64 ]] || add_packages wine64
    rustup target add $windows
}

# Starts Wine, for programs that are run from the current folder.
start_wine() {
    # Rust's library needs this DLL, and Wine 8 lacks it. advapi32 has its one function under another name.
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >prng.def
    x86_64-w64-mingw32-gcc -shared -o bcryptprimitives.dll prng.def
    mkdir -p "$WINEPREFIX"
    wineserver --persistent
    wineboot --init >/dev/null 2>&1
}

stop_wine() {
    wineserver --kill || true
}
