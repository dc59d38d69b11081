"""A loopback proxy in front of the tests' own server, which can cut a connection at a commit."""

import asyncio
from contextlib import suppress


class CuttingProxy:
    def __init__(self, server_port):
        self._server_port = server_port
        self._cut = None
        self._stay_down = self.down = False
        self._writers = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.close()

    def cut_next_commit(self, lost, *, stay_down=False):
        """`lost` is "request" if the server never gets the commit, or "answer" if it does."""
        self._cut, self._stay_down = lost, stay_down

    async def _serve(self, from_client, to_client):
        if self.down:
            to_client.close()
            return
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        self._writers += [to_client, to_server]
        drop_answer = False

        async def pass_answers():
            while (data := await from_server.read(1 << 16)) and not drop_answer:
                to_client.write(data)
            to_client.close()

        answers = asyncio.create_task(pass_answers())
        with suppress(ConnectionError):
            while data := await from_client.read(1 << 16):
                if self._cut and b"write_receipt" in data:
                    lost, self._cut, self.down = self._cut, None, self._stay_down
                    if lost == "request":
                        break
                    drop_answer = True
                to_server.write(data)
        answers.cancel()
        to_client.close()
        to_server.close()
