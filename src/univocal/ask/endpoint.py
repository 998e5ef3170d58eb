"""The OpenAI-compatible chat API, at the address that the user named."""

import os
import re
import time
from urllib.parse import urlsplit

import requests

from univocal.ask.model import KEY
from univocal.core.errors import UnivocalError
from univocal.core.wording import clipped, counted
from univocal.reading.opinions import KINDS

_PAUSES, _LONGEST_PAUSE = (1, 4), 60
_PASSING_TROUBLE = (408, 429, 500, 502, 503, 504, 529)
# A model counts about one token for each word or sign. Ollama cuts a prompt to half or less.
_LEAST_TOKENS_A_WORD = 0.7
_MORE_CONTEXT = "give the model more context (for Ollama, OLLAMA_CONTEXT_LENGTH), or lower --budget"


def _object(**fields: object) -> dict[str, object]:
    closed = {"required": list(fields), "additionalProperties": False}
    return {"type": "object", "properties": fields, **closed}


_TEXT = {"type": "string"}
_QUOTES = {"type": "array", "minItems": 2, "items": _object(path=_TEXT, text=_TEXT)}
_FINDING = _object(kind={**_TEXT, "enum": KINDS}, why=_TEXT, quotes=_QUOTES)
_SCHEMA = _object(findings={"type": "array", "items": _FINDING})
_FORMAT = {"type": "json_schema", "json_schema": {"name": "a", "strict": True, "schema": _SCHEMA}}


def completion(url: str, model: str, request: str, timeout: int) -> bytes:
    if not re.fullmatch(r"https?://(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?(?:/[^\s?#]*)?", url):
        raise UnivocalError(
            f"--url must be a plain http:// or https:// address; a key goes in {KEY}"
        )
    host, key = urlsplit(url).netloc, os.environ.get(KEY, "").strip()
    body = {"model": model, "messages": [{"role": "user", "content": request}]}
    reply = _post(url, key, {**body, "response_format": _FORMAT}, timeout)
    if reply.status_code in (400, 422):  # Not every server has structured output.
        reply = _post(url, key, body, timeout)

    def without_key(text: str) -> str:
        """Only as a whole word: a local server may take any word or letter for a key."""
        return re.sub(rf"(?<!\w){re.escape(key)}(?!\w)", "[key]", text) if key else text

    if reply.status_code != 200:
        said = clipped(without_key(reply.text), 400)
        advice = f"; {_MORE_CONTEXT}" if "context" in said else ""
        raise UnivocalError(f"{host} answered {reply.status_code}: {said}{advice}")
    try:
        answer = reply.json()
        choice, usage = answer["choices"][0], answer.get("usage") or {}
        read = int(usage.get("prompt_tokens") or 0)
        text = without_key(choice["message"]["content"] or "").encode(errors="replace")
    except (ValueError, LookupError, TypeError, AttributeError):
        raise UnivocalError(f"{host} sent no chat completion; --url should end in /v1") from None
    if 0 < read < _LEAST_TOKENS_A_WORD * len(re.findall(r"\w+|[^\w\s]+", request)):
        raise UnivocalError(f"{host} read only {read} tokens of the request; {_MORE_CONTEXT}")
    if choice.get("finish_reason") == "length":
        raise UnivocalError(f"{host} cut its reply short; {_MORE_CONTEXT}")
    return text


def _post(url: str, key: str, body: object, timeout: int) -> requests.Response:
    """No redirect is followed, so that the key and the text reach one host alone."""
    address, pauses = urlsplit(url), list(_PAUSES)
    with requests.Session() as session:
        session.trust_env = address.scheme == "https"  # A proxy can read plain HTTP.
        session.auth = lambda request: request  # Or a login in .netrc replaces the key.
        session.headers.update({"Authorization": f"Bearer {key}"} if key else {})
        while True:
            asked = ""
            try:
                target = f"{url.rstrip('/')}/chat/completions"
                reply = session.post(target, json=body, timeout=timeout, allow_redirects=False)
                if reply.status_code not in _PASSING_TROUBLE or not pauses:
                    return reply
                asked = reply.headers.get("Retry-After", "")
            # The library's own words may quote the key.
            except requests.Timeout:
                cause = f"gave no reply in {counted(timeout, 'second')}; raise --timeout"
                raise UnivocalError(f"{address.netloc} {cause}") from None
            except ValueError:
                raise UnivocalError(f"--url or {KEY} holds a character that is not valid") from None
            except requests.RequestException:
                if not pauses:
                    raise UnivocalError(f"{address.netloc} cannot be reached") from None
            pause = pauses.pop(0)
            time.sleep(min(int(asked), _LONGEST_PAUSE) if asked.isdecimal() else pause)
