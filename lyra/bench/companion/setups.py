"""The set-ups under comparison. They share the tools, the dispatcher, the store and the loop."""

from dataclasses import replace
from typing import NamedTuple, get_args

from lyra.companion.capture.plan import Plan
from lyra.companion.classify import MessageType
from lyra.companion.companion import Steps
from lyra.companion.compose import Brief, Prompt, compose
from lyra.language.messages.perceive import Perception
from lyra.resources import prompt


class Setup(NamedTuple):
    steps: Steps
    guarded: bool
    classifies: bool = True


def _capture_nothing(perception: Perception, snapshot: object) -> Plan:
    return Plan()


def _fragments(brief: Brief) -> Prompt:
    """With no rules to put Lyra in poker mode, a model alone is always in it."""
    return compose(replace(brief, mode="poker"))


def _one_prompt(brief: Brief) -> Prompt:
    composed = _fragments(brief)
    texts = {kind: prompt(f"fragments/{kind.lower()}") for kind in get_args(MessageType)}
    every = "\n\n".join(f"If the message is of the kind {kind}:\n{text}" for kind, text in texts.items())
    context = composed.context.replace(texts[brief.type], "").strip()
    return Prompt(f"{composed.system}\n\n{every}", context, composed.tools)


SETUPS = {
    "one-prompt": Setup(
        Steps(capture=_capture_nothing, compose=_one_prompt), guarded=False, classifies=False
    ),
    "fragments": Setup(Steps(capture=_capture_nothing, compose=_fragments), guarded=False),
    "full": Setup(Steps(), guarded=True),
}
