"""A model server on loopback that answers from a script, and remembers what it was asked."""

import json
import re
from contextlib import contextmanager

from showonce.agent.models import Model
from tests.apps.support.web import Reply, json_reply, serving

DONE = {"next": "All done.", "status": "done"}


def plan(text):
    return {"next": text, "status": "continue"}


def steps(*written):
    """A text such as `@field "Name"` becomes the reference of the first line that begins so."""

    def answer(prompt):
        def filled(value):
            if not (isinstance(value, str) and value.startswith("@")):
                return value
            found = re.search(rf"^\[(e\d+)\] {re.escape(value[1:])}", prompt, re.MULTILINE)
            return found[1] if found else f"{value} is not listed"

        return {"steps": [{key: filled(value) for key, value in step.items()} for step in written]}

    return answer


def completion(text, finish="stop"):
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish}
    return json_reply({"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}})


class Scripted:
    """Each answer is JSON, plain text, a whole `Reply`, or a function of the prompt that gives one."""

    def __init__(self, answers):
        self.answers = list(answers)
        self.asked = []
        self.keys = []
        self.url = ""

    def model(self, **options):
        return Model("scripted", url=self.url, **options)

    def prompt(self, call):
        return "\n".join(message["content"] for message in self.asked[call]["messages"][1:])

    def answer(self, request):
        self.asked.append(request.json())
        self.keys.append(request.headers["Authorization"])
        if not self.answers:
            return json_reply({"error": {"message": "The script has ended."}}, 400)
        answer = self.answers.pop(0)
        answer = answer(self.prompt(-1)) if callable(answer) else answer
        if isinstance(answer, Reply):
            return answer
        return completion(answer if isinstance(answer, str) else json.dumps(answer))


@contextmanager
def scripted(*answers):
    server = Scripted(answers)
    with serving(server.answer) as port:
        server.url = f"http://127.0.0.1:{port}/v1"
        yield server
