"""Measures the message reader on a CSV file with the columns text, intent and, optionally, reason."""

import argparse
import csv
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from agent.reading import Intent, Reading, read
from refunds.search.embeddings import embedder

REASONS = ("delay", "duplicate", "courtesy")
SURPLUS = "cells past the header"


class BadFile(Exception):
    pass


@dataclass(frozen=True)
class Message:
    text: str
    intent: Intent
    reason: str


def load(path: Path) -> list[Message]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            delimiter = max(",;\t", key=file.readline().count)
            file.seek(0)
            rows = csv.DictReader(file, delimiter=delimiter, restkey=SURPLUS, restval="", strict=True)
            messages = list(_messages(rows))
    except OSError as error:
        raise BadFile(error.strerror) from error
    except UnicodeDecodeError as error:
        raise BadFile("it is not UTF-8 text. Save it as CSV in UTF-8") from error
    except csv.Error as error:
        raise BadFile(f"it is not valid CSV ({error})") from error
    if not messages:
        raise BadFile("it has no messages")
    return messages


def _messages(rows: "csv.DictReader[str]") -> Iterator[Message]:
    rows.fieldnames = columns = [name.strip().lower() for name in rows.fieldnames or ()]
    if columns.count("text") != 1 or columns.count("intent") != 1:
        raise BadFile(f"line 1 must name the columns text and intent once each. It has {columns}")
    for row in rows:
        line = f"line {rows.line_num}"
        if any(row.pop(SURPLUS, ())):
            raise BadFile(f"{line} has more cells than the header. Put quotes around text that has a comma")
        if not "".join(row.values()).strip():
            continue
        intent, reason = (row.get(name, "").strip().lower() for name in ("intent", "reason"))
        if intent not in tuple(Intent):
            raise BadFile(f"{line} has the intent {intent!r}. Use one of {', '.join(Intent)}")
        if reason and reason not in REASONS:
            raise BadFile(f"{line} has the reason {reason!r}. Use one of {', '.join(REASONS)}, or none")
        if not row["text"].strip():
            raise BadFile(f"{line} has no text")
        yield Message(row["text"], Intent(intent), reason)


def report(results: Sequence[tuple[Message, Reading]]) -> Iterator[str]:
    confusion = Counter((message.intent, reading.intent) for message, reading in results)
    totals = Counter(message.intent for message, _ in results)

    yield _row("label \\ read as", *Intent, "recall")
    for label in Intent:
        counts = (confusion[label, read_as] for read_as in Intent)
        yield _row(label, *counts, _share(confusion[label, label], totals[label]))

    doubles = [reading.reason for message, reading in results if message.reason == "duplicate"]
    false_requests = confusion[Intent.OTHER, Intent.REFUND_REQUEST]
    sure = [message.intent == reading.intent for message, reading in results if reading.sure]
    yield ""
    yield f"Double charges read as duplicate: {_share(doubles.count('duplicate'), len(doubles))}"
    yield f"Other read as a refund request: {_share(false_requests, totals[Intent.OTHER])}"
    yield f"Sure: {_share(len(sure), len(results))}"
    yield f"Right when sure: {_share(sum(sure), len(sure))}"


def _row(label: str, *cells: object) -> str:
    return f"{label:<15}" + "".join(f"{cell:>17}" for cell in cells)


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.1%} ({part}/{whole})" if whole else "no messages"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    path = parser.parse_args(arguments).file
    try:
        messages = load(path)
    except BadFile as error:
        sys.exit(f"Can't read {path}: {error}.")
    print(f"{len(messages)} messages, embeddings {'on' if embedder() else 'off'}\n")
    print(*report([(message, read(message.text)) for message in messages]), sep="\n")


if __name__ == "__main__":
    main()
