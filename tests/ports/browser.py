"""Headless Chromium, driven through its DevTools pipe, and a plain static server on loopback."""

import base64
import contextlib
import functools
import http.server
import json
import os
import select
import shutil
import subprocess
import threading

from desktop import wait_for

FLAGS = ("--headless", "--remote-debugging-pipe", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
         "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-quic", "--disable-gpu-watchdog", "--mute-audio", "--hide-scrollbars",
         "--autoplay-policy=document-user-activation-required")


class Server(http.server.ThreadingHTTPServer):
    """It sends no special header. A request for a file that ends in `held` waits half way for `release`."""

    def __init__(self, folder):
        server = self
        self.held, self.release = None, threading.Event()

        class Handler(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *_):
                pass

            def copyfile(self, source, output):
                data = source.read()
                output.write(data[:len(data) // 2])
                if server.held and self.path.endswith(server.held):
                    server.release.wait()
                output.write(data[len(data) // 2:])

        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        threading.Thread(target=self.serve_forever, daemon=True).start()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __exit__(self, *error):
        self.release.set()
        self.shutdown()
        super().__exit__(*error)


class Browser(contextlib.ExitStack):
    def __init__(self, folder, *flags):
        super().__init__()
        theirs, self.commands = os.pipe()
        self.replies, their_replies = os.pipe()
        self.buffer, self.number, self.console, self.session = b"", 0, [], None
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        # Chromium reads descriptor 3 and writes descriptor 4.
        process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null </dev/null', "sh", shutil.which("chromium"), *FLAGS,
             *flags, *as_root, f"--user-data-dir={folder / 'profile'}", "about:blank"],
            stdin=theirs, stdout=their_replies, stderr=subprocess.DEVNULL)
        for descriptor in (theirs, their_replies):
            os.close(descriptor)
        self.callback(os.close, self.replies)
        self.callback(process.wait)
        self.callback(os.close, self.commands)  # This ends it.
        page = wait_for(lambda: self.call("Target.getTargets", filter=[{"type": "page"}])["targetInfos"],
                        lambda: "the browser's page")[0]["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=page, flatten=True)["sessionId"]
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def receive(self):
        while b"\0" not in self.buffer:
            data = select.select([self.replies], [], [], 900)[0] and os.read(self.replies, 1 << 20)
            if not data:
                raise AssertionError("the browser has ended, or does not answer")
            self.buffer += data
        text, self.buffer = self.buffer.split(b"\0", 1)
        return json.loads(text)

    def call(self, method, **parameters):
        self.number += 1
        command = {"id": self.number, "method": method, "params": parameters}
        if self.session:
            command["sessionId"] = self.session
        with open(self.commands, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(command).encode() + b"\0")
        while (message := self.receive()).get("id") != self.number:
            event = message.get("params", {})
            if message.get("method") == "Runtime.consoleAPICalled":
                self.console.append(" ".join(str(it.get("value", it)) for it in event["args"]))
            elif message.get("method") == "Runtime.exceptionThrown":
                thrown = event["exceptionDetails"].get("exception", {})
                self.console.append(f"error: {thrown.get('description')}")
            elif message.get("method") == "Log.entryAdded":
                self.console.append(f"browser: {event['entry']['text']}")
        if "error" in message:
            raise AssertionError(f"{method}: {message['error']}")
        return message["result"]

    def evaluate(self, script):
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise AssertionError(f"{script[:200]}: {reply['exceptionDetails']}")
        return reply["result"].get("value")

    def open(self, url, before=""):
        """`before` is a script that runs ahead of the page's own."""
        self.evaluate("window.isOld = true")
        added = self.call("Page.addScriptToEvaluateOnNewDocument", source=before)
        self.console.clear()
        self.call("Page.navigate", url=url)
        wait_for(lambda: self.evaluate("!window.isOld && !!document.body?.dataset.state"), lambda: url)
        self.call("Page.removeScriptToEvaluateOnNewDocument", **added)

    def resize(self, width, height, ratio=1):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=ratio,
                  mobile=False)

    def frames(self, count=2):
        for _ in range(count):
            self.evaluate("new Promise(requestAnimationFrame)")

    def key(self, code, action="press"):
        for kind in {"down": ["keyDown"], "up": ["keyUp"], "press": ["keyDown", "keyUp"]}[action]:
            self.call("Input.dispatchKeyEvent", type=kind, code=code, key=code)

    def mouse(self, action, x, y, button="none"):
        self.call("Input.dispatchMouseEvent", type=f"mouse{action}", x=x, y=y, button=button, clickCount=1)

    def touch(self, action, *points):
        self.call("Input.dispatchTouchEvent", type=f"touch{action}",
                  touchPoints=[{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)])

    def screenshot(self, file):
        file.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
        return file
