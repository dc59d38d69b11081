"""The handler of a button or form, and the conversion of its arguments to their declared types."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from pydantic import TypeAdapter

Handler = Callable[..., Awaitable[None]]


class ActionHandler:
    """Wraps a method such as `async def show(self, request: Request, game_id: int)`."""

    def __init__(self, method: Handler) -> None:
        self.method = method
        _request, *parameters = inspect.signature(method, eval_str=True).parameters.values()
        self._adapters = {each.name: TypeAdapter(each.annotation) for each in parameters}
        self._required = sum(each.default is each.empty for each in parameters)

    def convert(self, texts: Sequence[str]) -> dict[str, Any]:
        """Convert the parts of a custom id, and then a form's text, to typed keyword arguments.

        Raises `ValueError` if they do not fit the method's parameters.
        """
        if not self._required <= len(texts) <= len(self._adapters):
            raise ValueError(f"The handler cannot take {len(texts)} arguments.")
        pairs = zip(self._adapters.items(), texts, strict=False)
        return {name: adapter.validate_python(text) for (name, adapter), text in pairs}
