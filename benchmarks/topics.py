"""Measures the reader's topics on a UTF-8 CSV file with the columns text and group."""

import argparse
import csv
from collections import Counter, defaultdict

from agent.reading import Intent, Reading, read
from refunds.search.embeddings import embedder

RIGHT_TOPICS = {
    "cancel": {"cancel"},
    "delivery": {"where_is_order", "late", "not_received"},
    "return": {
        "unwanted",
        "damaged",
        "wrong_item",
        "missing_item",
        "exchange",
        "refund_status",
        "policy_question",
        "refund",
    },
    "change_order": {"change_order"},
    "unrelated": {"other", "human", "policy_question"},
}


def topic_of(reading: Reading) -> str:
    """A request that gives no reason is told apart from chatter."""
    return "refund" if (reading.topic, reading.intent) == ("other", Intent.REFUND_REQUEST) else str(reading.topic)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=argparse.FileType(encoding="utf-8-sig"))
    readings = defaultdict(list)
    for row in csv.DictReader(parser.parse_args().file):
        if row.get("group") not in RIGHT_TOPICS or not row.get("text"):
            parser.error(f"Each row needs a text, and one of these groups: {', '.join(RIGHT_TOPICS)}.")
        readings[row["group"]].append(read(row["text"]))
    print(f"Embeddings {'on' if embedder() else 'off'}")
    for group, found in readings.items():
        wrong = Counter(topic for topic in map(topic_of, found) if topic not in RIGHT_TOPICS[group])
        right = len(found) - wrong.total()
        print(f"{group:<14}{right / len(found):7.1%} ({right}/{len(found)})  {dict(wrong.most_common()) or ''}")
    requests = sum(reading.intent == Intent.REFUND_REQUEST for reading in readings["unrelated"])
    print(f"Unrelated read as a request: {requests}/{len(readings['unrelated'])}")


if __name__ == "__main__":
    main()
