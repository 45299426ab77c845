"""A client for OpenAI-compatible chat endpoints that keeps the key to itself."""

import http.client
import logging
import os
import re

import urllib3
from pydantic import AliasChoices, AliasPath, BaseModel, Field, ValidationError
from urllib3 import exceptions

from autofaq.errors import AutoFaqError
from autofaq.models.replies import without_thinking
from autofaq.printing import one_line

KEY = "AUTOFAQ_API_KEY"
# A local server on a CPU may have to load the model before it answers.
TIMEOUT = urllib3.Timeout(connect=10, read=300)
RETRY = urllib3.Retry(
    total=4,
    read=1,
    other=0,
    allowed_methods=["POST"],
    status_forcelist=[408, 429, 500, 502, 503, 504],
    backoff_factor=1,
    retry_after_max=60,
    raise_on_status=False,
)

_ADVICE = {
    **dict.fromkeys((301, 302, 303, 307, 308), "give the address that it redirects to"),
    **dict.fromkeys((401, 403), f"set {KEY} to a key that it accepts"),
    404: "check the address and the model's name",
    429: "try again later",
}
# In this order, since urllib3 counts a refused connection as a time-out.
_FAILURES = {
    exceptions.NewConnectionError: "could not be reached",
    exceptions.TimeoutError: "did not answer in time",
    exceptions.SSLError: "failed the TLS handshake or the certificate check",
    exceptions.HTTPError: "broke off its reply or did not speak HTTP",
}


class MalformedReply(AutoFaqError):
    """The server answered, but with no text from the model. The next reply may be sound."""


class _Completion(BaseModel):
    text: str | None = Field(validation_alias=AliasPath("choices", 0, "message", "content"))


class _Refusal(BaseModel):
    text: str = Field(
        validation_alias=AliasChoices(AliasPath("error", "message"), "error", "message", "detail")
    )


class Chat:
    def __init__(self, endpoint: str, model: str) -> None:
        base = endpoint.strip().rstrip("/").removesuffix("/chat/completions")
        versioned = re.search(r"/v\d", urllib3.util.parse_url(base).path or "")
        self._url = f"{base}{'' if versioned else '/v1'}/chat/completions"
        self._model = model
        if not re.fullmatch("[ -~]*", _key()):
            raise AutoFaqError(f"{KEY} must be one line of ASCII characters.")
        headers = {"Authorization": f"Bearer {_key()}"} if _key() else {}
        self._pool = urllib3.PoolManager(headers=headers, timeout=TIMEOUT, retries=RETRY)
        # urllib3 logs the status lines and headers that it cannot parse.
        for name in ("urllib3.connection", "urllib3.connectionpool", "urllib3.response"):
            logging.getLogger(name).addFilter(_is_keyless)

    def reply(self, prompt: str, max_tokens: int) -> str:
        """What the model says to `prompt`, without its thinking."""
        body = self._post(
            model=self._model,
            messages=[{"role": "user", "content": prompt}],
            max_tokens=max_tokens,
            temperature=0,
            seed=0,
        )
        try:
            text = without_thinking(_Completion.model_validate_json(body).text or "")
        except ValidationError:
            raise MalformedReply(self._says("sent a reply that is not a chat completion")) from None
        if not text:
            cause = f"sent no text within {max_tokens} tokens; if the model thinks, turn that off"
            raise MalformedReply(self._says(cause))
        if _holds_key(text):
            raise AutoFaqError(self._says(f"put the value of {KEY} in a reply"))
        return text

    def _post(self, **fields: object) -> bytes:
        try:
            response = self._pool.request("POST", self._url, json=fields, redirect=False)
        except exceptions.HTTPError as error:
            reason = error.reason if isinstance(error, exceptions.MaxRetryError) else error
            cause = next(text for kind, text in _FAILURES.items() if isinstance(reason, kind))
            # Not chained: the library's message can quote the server, and so the key.
            raise AutoFaqError(self._says(cause)) from None
        if (status := response.status) != 200:
            name = f"{status} {http.client.responses.get(status, '')}".strip()
            advice = f"; {_ADVICE[status]}" if status in _ADVICE else ""
            raise AutoFaqError(self._says(f"answered {name}{_quote(response.data)}{advice}"))
        return response.data

    def _says(self, cause: str) -> str:
        return f"The endpoint {self._url} {cause}."


def _quote(body: bytes) -> str:
    """The server's own reason, unless it was given a key: servers echo keys, whole or in part."""
    try:
        text = one_line(_Refusal.model_validate_json(body).text)
    except ValidationError:
        return ""
    return "" if _key() else f" ({text[:200].rstrip('.')})"


def _key() -> str:
    return os.environ.get(KEY, "").strip()


def _holds_key(text: str) -> bool:
    return bool(_key()) and _key() in text


def _is_keyless(record: logging.LogRecord) -> bool:
    return not _holds_key(record.getMessage())
