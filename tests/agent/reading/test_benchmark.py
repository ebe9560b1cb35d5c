import pytest

from benchmarks.classify import main

MESSAGES = """\
text,intent,reason
I was charged twice,refund_request,duplicate
"Hello, where is my refund?",refund_status,
I want a refund,other,
tell me a joke,other,
"""


@pytest.mark.parametrize("delimiter", ",;\t")
def test_it_prints_the_matrix_and_the_shares(tmp_path, capsys, delimiter):
    path = tmp_path / "messages.csv"
    path.write_text(MESSAGES.replace(",", delimiter), encoding="utf-8-sig")

    main([str(path)])

    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "refund_status 0 1 0 0 0 100.0% (1/1)" in lines
    assert "human 0 0 0 0 0 no messages" in lines
    assert "other 1 0 0 0 1 50.0% (1/2)" in lines
    assert "Double charges read as duplicate: 100.0% (1/1)" in lines
    assert "Other read as a refund request: 50.0% (1/2)" in lines


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (None, "No such file"),
        (b"", "must name the columns"),
        (b"message,label\nhi,other\n", "must name the columns"),
        (b"text,intent\n", "no messages"),
        (b"text,intent\nhi,greeting\n", "line 2 has the intent 'greeting'"),
        (b"text,intent,reason\nhi,other,twice\n", "line 2 has the reason 'twice'"),
        (b"text,intent\nhi, there,other\n", "line 2 has more cells"),
        (b"text,intent\n,other\n", "line 2 has no text"),
        (b'text,intent\n"hi,other\n', "not valid CSV"),
        (b"text,intent\ncaf\xe9,other\n", "not UTF-8"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, content, complaint):
    path = tmp_path / "messages.csv"
    if content is not None:
        path.write_bytes(content)

    with pytest.raises(SystemExit, match=complaint):
        main([str(path)])
