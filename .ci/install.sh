# Sourced by the checks, from the top of the project.

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

# Installs Debian packages.
add_packages() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq -y --no-install-recommends "$@"
}

# For each PROGRAM:PACKAGE, installs the package if the program is missing.
need() {
    local packages=() pair
    for pair; do
        command -v "${pair%:*}" >/dev/null || packages+=("${pair#*:}")
    done
    ((${#packages[@]} == 0)) || add_packages "${packages[@]}"
}
