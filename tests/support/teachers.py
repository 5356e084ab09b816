"""Teachers of one real server, each with their own key."""

import httpx

from tests.support.sockets import PATIENCE_S


class Account:
    """Stands in for the server in `Lessons`, so that a lesson is this teacher's."""

    def __init__(self, server, key=None, teacher_id="owner"):
        self.url, self.key, self.id = server.url, key or server.key, teacher_id
        self._server = server

    async def send(self, method, path, **options):
        async with httpx.AsyncClient(
            base_url=self.url,
            headers={"authorization": f"Bearer {self.key}"},
            trust_env=False,
            verify=False,  # Loading certificates is slow, and this is plain HTTP.
            timeout=PATIENCE_S,
        ) as http:
            return await http.request(method, path, **options)

    async def ask(self, method, path, body=None):
        response = await self.send(method, f"/api/{path}", json=body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    async def add_teacher(self, name):
        key = key_in((await self.ask("POST", "teachers", {"name": name}))["url"])
        (listed,) = [each for each in await self.ask("GET", "teachers") if each["name"] == name]
        return Account(self._server, key, listed["id"])

    async def save_class(self, name, *pupils):
        body = {"name": name, "rows": [{"name": each} for each in pupils]}
        return (await self.ask("POST", "lists/classes", body))["id"]

    async def save_bank(self, name, *prompts):
        body = {"name": name, "rows": [{"prompt": each} for each in prompts]}
        await self.ask("POST", "lists/banks", body)


def key_in(link):
    return link.strip().partition("#key=")[2]
