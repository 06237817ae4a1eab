"""A piece of network in front of one of the tests' own servers, which fails when it is told to."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.requests = 0
        self._fault = None
        self._sockets = [self._listener]
        self.delayed = []
        """Each request that was held up, with the connection to the server that it was meant for."""

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        for one in self._sockets:
            _hang_up(one)
            one.close()

    def lose(self, part, *, after=0):
        """Cut the client off at a coming request, whose "request" is held up or whose "reply" is lost.

        The server is not told, as it would not be by a broken network.
        """
        self._fault = part, self.requests + after + 1

    def deliver(self):
        for server, request in self.delayed:
            with suppress(OSError):
                server.sendall(request)

    def _accept(self):
        with suppress(OSError):
            while True:
                client = self._listener.accept()[0]
                server = socket.create_connection(("127.0.0.1", self._server_port))
                self._sockets += [client, server]
                for one in (client, server):
                    one.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                deaf = threading.Event()
                for carry in (self._carry_requests, self._carry_replies):
                    threading.Thread(target=carry, args=(client, server, deaf), daemon=True).start()

    def _carry_requests(self, client, server, deaf):
        with suppress(OSError):
            while request := client.recv(2**16):
                self.requests += 1
                if self._fault == ("request", self.requests):
                    self.delayed.append((server, request))
                    return _hang_up(client)
                if self._fault == ("reply", self.requests):
                    deaf.set()
                server.sendall(request)
        return None if deaf.is_set() else _hang_up(server)

    def _carry_replies(self, client, server, deaf):
        with suppress(OSError):
            while (reply := server.recv(2**16)) and not deaf.is_set():
                client.sendall(reply)
        _hang_up(client)


def _hang_up(one):
    with suppress(OSError):
        one.shutdown(socket.SHUT_RDWR)
