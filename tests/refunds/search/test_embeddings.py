import shutil
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import huggingface_hub as hub
import numpy as np
import pytest

from refunds.search import embeddings
from refunds.search.embeddings import embedder
from tests.refunds.search.support import model_or_skip


@pytest.fixture
def fresh_process(monkeypatch):
    monkeypatch.delenv("NIMBUS_EMBEDDINGS", raising=False)
    embeddings._load.cache_clear()
    yield
    embeddings._load.cache_clear()


@pytest.fixture
def offline(monkeypatch):
    request = Mock(side_effect=ConnectionError("no route to host"))
    monkeypatch.setattr(hub, "get_hf_file_metadata", request)
    monkeypatch.setattr(hub, "hf_hub_download", request)
    return request


@pytest.fixture
def model_files():
    model_or_skip()
    names = (embeddings.TOKENIZER_FILE, embeddings.WEIGHTS_FILE)
    revision = embeddings.MODEL_REVISION
    paths = {name: hub.try_to_load_from_cache(embeddings.MODEL_NAME, name, revision=revision) for name in names}
    if not all(paths.values()):
        pytest.skip("the embedding model is not in the hub's cache")
    return paths


def test_any_text_gives_a_unit_row():
    vectors = model_or_skip().embed(["refund", "", "late " * 5000, "रिफंड", "\ud83d"])

    assert (vectors.shape, vectors.dtype) == ((5, 384), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)


def test_no_texts_give_no_rows():
    assert model_or_skip().embed([]).shape == (0, 384)


def test_a_vector_does_not_depend_on_its_batch():
    model = model_or_skip()

    assert np.array_equal(model.embed(["charged twice"])[0], model.embed(["charged twice", "late " * 90])[0])


def test_texts_that_mean_the_same_are_close():
    twice, duplicate, weather = model_or_skip().embed(["I was billed twice", "double charge", "sunny weather"])

    assert twice @ duplicate > twice @ weather + 0.2


def test_threads_share_one_cached_model_and_make_no_request(model_files, fresh_process, offline):
    with ThreadPoolExecutor(4) as pool:
        (model,) = set(pool.map(lambda _: embedder(), range(4)))

    assert model is not None
    offline.assert_not_called()


def test_a_download_is_announced_on_stderr_only(model_files, fresh_process, monkeypatch, capsys):
    monkeypatch.setattr(hub, "try_to_load_from_cache", Mock(return_value=None))
    monkeypatch.setattr(hub, "get_hf_file_metadata", Mock(return_value=Mock(size=23_000_000)))
    monkeypatch.setattr(hub, "hf_hub_download", lambda repo, name, revision: model_files[name])

    assert embedder() is not None
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "23.0 MB" in printed.err


def test_offline_it_tries_once_and_warns_once(fresh_process, offline, monkeypatch, caplog):
    monkeypatch.setattr(hub, "try_to_load_from_cache", Mock(return_value=None))

    assert [embedder(), embedder()] == [None, None]
    (warning,) = caplog.messages
    assert "no route to host" in warning
    offline.assert_called_once()


def test_off_is_silent(offline, monkeypatch, caplog):
    monkeypatch.setenv("NIMBUS_EMBEDDINGS", "off")

    assert embedder() is None
    assert caplog.messages == []


def test_it_loads_from_a_folder(model_files, offline, monkeypatch, tmp_path):
    for name, path in model_files.items():
        shutil.copy(path, tmp_path / name.removeprefix("onnx/"))
    monkeypatch.setenv("NIMBUS_EMBEDDINGS", str(tmp_path))

    assert embedder().embed(["refund"]).shape == (1, 384)


def test_an_empty_folder_is_named_and_nothing_is_downloaded(offline, monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("NIMBUS_EMBEDDINGS", str(tmp_path))

    assert embedder() is None
    assert f"{tmp_path} has no tokenizer.json" in caplog.text
    offline.assert_not_called()
