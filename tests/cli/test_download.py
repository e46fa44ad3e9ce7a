import typer
from typer.testing import CliRunner

from gistmap.cli.download import download


def test_it_prints_where_each_model_is(tmp_path):
    parser, encoder = tmp_path / "parser", tmp_path / "encoder"
    for file in (parser / "config.cfg", encoder / "tokenizer.json", encoder / "model.onnx"):
        file.parent.mkdir(exist_ok=True)
        file.touch()
    app = typer.Typer()
    app.command()(download)

    result = CliRunner().invoke(app, ["--parser", str(parser), "--encoder", str(encoder)])

    assert result.stdout.splitlines() == [f"parser   {parser}", f"encoder  {encoder}"]
