"""A headless Chromium, driven over its DevTools pipe with the standard library alone."""

import fcntl
import json
import os
import shutil
import subprocess
import time
from pathlib import Path

FLAGS = """--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run
    --disable-background-networking --disable-component-update --disable-sync""".split()


class Browser:
    """One tab. `events` holds everything that it has reported."""

    def __init__(self, profile: Path):
        their_input, our_output = os.pipe()
        our_input, their_output = os.pipe()

        def wire_up() -> None:
            # Chromium reads commands from descriptor 3 and answers on 4.
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD, 10) for end in (their_input, their_output)]
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        # Chromium's sandbox cannot start as root.
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            [shutil.which("chromium"), *FLAGS, *as_root, f"--user-data-dir={profile}"],
            preexec_fn=wire_up,
            close_fds=False,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        os.close(their_input)
        os.close(their_output)
        self.output, self.input, self.unread = our_output, our_input, b""
        self.events: list[dict] = []
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def __enter__(self) -> "Browser":
        return self

    def __exit__(self, *_: object) -> None:
        os.close(self.output)  # It quits when its pipe closes.
        self.process.wait()

    def receive(self) -> dict:
        while b"\0" not in self.unread:
            more = os.read(self.input, 1 << 16)
            if not more:
                raise RuntimeError("Chromium has quit")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        return json.loads(text)

    def call(self, method: str, **params: object) -> dict:
        command = {"id": 1, "method": method, "params": params, **self.session}
        os.write(self.output, json.dumps(command).encode() + b"\0")
        while "id" not in (message := self.receive()):
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def value(self, script: str):
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{script}: {reply['result']}")
        return reply["result"].get("value")

    def wait_until(self, script: str) -> None:
        deadline = time.monotonic() + 60
        while not self.value(script):
            if time.monotonic() > deadline:
                raise TimeoutError(script)
            time.sleep(0.02)

    def open(self, address: str, width: int = 1200, height: int = 800) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        self.value("window.isOld = true")
        self.call("Page.navigate", url=address)
        self.wait_until("!window.isOld && document.readyState == 'complete'")

    def text(self, selector: str) -> str:
        return self.value(f"document.querySelector('{selector}').textContent")

    def box(self, selector: str) -> dict[str, float]:
        return self.value(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")

    def click(self, selector: str, times: int = 1) -> None:
        self.value(f"document.querySelector('{selector}').scrollIntoView({{ block: 'nearest' }})")
        box = self.box(selector)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for count in range(1, times + 1):
            for action in ("mousePressed", "mouseReleased"):
                self.call("Input.dispatchMouseEvent", type=action, x=x, y=y, button="left", clickCount=count)

    def press(self, key: str) -> None:
        space = {"text": " ", "code": "Space", "windowsVirtualKeyCode": 32} if key == " " else {}
        for action in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=action, key=key, **space)
