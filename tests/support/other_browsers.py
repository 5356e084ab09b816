"""Firefox and WebKit as Debian ships them, on a virtual screen. Playwright drives neither."""

import asyncio
import json
import os
import shutil
import signal
import subprocess
from contextlib import asynccontextmanager, contextmanager
from itertools import count

import httpx
from websockets.asyncio.client import connect

from benchmarks.local_server import free_ports
from tests.support.daemons import wait_for_port

ENTER = "\ue007"

_FIREFOX_SETTINGS = {"network.dns.disabled": True, "webgl.force-enabled": True}
# Safari 17 has this switched on.
_WEBKIT_SETTINGS = {
    "webkitgtk:browserOptions": {"args": ["--automation", "--features=+AllowWebGLInWorkers"]}
}
_BOX = """(selector, text) => {
  const found = [...document.querySelectorAll(selector)].find(
    (each) => each.textContent.includes(text) && !each.matches(":disabled, [aria-disabled=true]"));
  found?.scrollIntoView({ block: "nearest" });
  return found?.getBoundingClientRect().toJSON();
}"""


def are_installed():
    return all(map(shutil.which, ("firefox-esr", "WebKitWebDriver", "Xvfb")))


class Person:
    """Uses a real pointer and keyboard. Both protocols describe those in the same way."""

    def __init__(self, go, evaluate, perform):
        self.go, self._evaluate, self._perform = go, evaluate, perform

    async def run(self, function, *arguments):
        call = f"({function})(...{json.dumps(arguments)})"
        script = f"(async () => JSON.stringify((await {call}) ?? null))()"
        return json.loads(await self._evaluate(script))

    async def find(self, selector, text="", patience_s=60):
        """Waits for it, and returns its box."""
        for _ in range(patience_s * 5):
            if box := await self.run(_BOX, selector, text):
                return box
            await asyncio.sleep(0.2)
        shown = await self.run("() => document.body.innerText")
        raise AssertionError(f"No {selector} with {text!r}. The page says: {shown}")

    async def click(self, selector, text=""):
        await self.drag(selector, (0.5, 0.5), text=text)

    async def drag(self, selector, *corners, text=""):
        box = await self.find(selector, text)
        first, *others = (
            {
                "type": "pointerMove",
                "x": round(box["x"] + x * box["width"]),
                "y": round(box["y"] + y * box["height"]),
                "duration": 50,
            }
            for x, y in corners
        )
        down, up = ({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
        await self._perform(
            [{"type": "pointer", "id": "mouse", "actions": [first, down, *others, up]}]
        )

    async def type(self, selector, text):
        await self.click(selector)
        keys = [{"type": f"key{way}", "value": key} for key in text for way in ("Down", "Up")]
        await self._perform([{"type": "key", "id": "keyboard", "actions": keys}])


@asynccontextmanager
async def firefox(folder):
    settings = (
        f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in _FIREFOX_SETTINGS.items()
    )
    (folder / "user.js").write_text("\n".join(settings))
    with _listening(folder, f"firefox-esr --profile {folder} --remote-debugging-port=") as port:
        async with connect(
            f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=120, ping_interval=None
        ) as socket:
            numbers = count()

            async def ask(method, **params):
                await socket.send(
                    json.dumps({"id": next(numbers), "method": method, "params": params})
                )
                answer = json.loads(await socket.recv())
                assert answer["type"] == "success", answer
                return answer["result"]

            async def evaluate(script):
                target = {"context": tab}
                outcome = await ask(
                    "script.evaluate", expression=script, target=target, awaitPromise=True
                )
                assert outcome["type"] == "success", outcome
                return outcome["result"]["value"]

            await ask("session.new", capabilities={})
            tab = (await ask("browsingContext.create", type="tab"))["context"]
            yield Person(
                lambda url: ask("browsingContext.navigate", context=tab, url=url, wait="complete"),
                evaluate,
                lambda actions: ask("input.performActions", context=tab, actions=actions),
            )


@asynccontextmanager
async def webkit(folder):
    with _listening(folder, "WebKitWebDriver --port=") as port:
        async with httpx.AsyncClient(trust_env=False, timeout=120) as http:

            async def ask(path, **body):
                answer = await http.post(f"http://127.0.0.1:{port}/session{path}", json=body)
                assert answer.is_success, answer.text
                return answer.json()["value"]

            session = (
                "/" + (await ask("", capabilities={"alwaysMatch": _WEBKIT_SETTINGS}))["sessionId"]
            )
            yield Person(
                lambda url: ask(f"{session}/url", url=url),
                lambda script: ask(f"{session}/execute/sync", script=f"return {script}", args=[]),
                lambda actions: ask(f"{session}/actions", actions=actions),
            )


@contextmanager
def _listening(home, command_before_port):
    (port,) = free_ports(1)
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with _running(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        display = f":{xvfb.stdout.readline().strip()}"
        environment = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display}
        with _running(f"{command_before_port}{port}".split(), env=environment) as browser:
            wait_for_port(browser, port)
            yield port


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, process_group=0, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)
