"""`gistmap train`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gistmap.cli import options
from gistmap.cli.terminal import progress_bars, say
from gistmap.errors import UsageError
from gistmap.storage import DEFAULT_PARSER
from gistmap.support.atomic import check_writable

if TYPE_CHECKING:
    from gistmap.jobs.train import Training


def train_ranker(
    docs: Annotated[Path, typer.Argument(help="A folder with a folder of documents a topic.")],
    gold: Annotated[
        Path, typer.Argument(help="A folder of references: TOPIC/TOPIC.cmap. May be DOCS itself.")
    ],
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FILE", help="Write the ranker, as .json.")
    ],
    parser: options.Parser = DEFAULT_PARSER,
) -> None:
    """Learn from your own maps which concepts matter, for `gistmap map --ranker`.

    Example: gistmap train docs/ gold/ -o ranker.json
    """
    if output.suffix.lower() != ".json":
        raise UsageError(f"Cannot write {output}: a ranker's file name must end in .json.")
    with progress_bars() as progress:
        from gistmap.jobs.train import find_examples, train

        examples = find_examples(docs, gold)
        check_writable(output, [file for e in examples.values() for file in (e.path, *e.documents)])
        training = train(examples, parser, progress)
    training.ranker.save(output)
    _report(training)
    say(f"Wrote {output}")


def _report(training: "Training") -> None:
    topics = f"{training.topics} topic{'s' * (training.topics != 1)}"
    if not training.trials:
        typer.echo(f"Trained on {topics}, too few to choose C, so at the default, {training.c:g}.")
        return
    typer.echo(f"{'C':8}mean average precision")
    for c, precision in training.trials.items():
        typer.echo(f"{c:<8g}{100 * precision:.1f}")
    typer.echo(f"Trained on {topics} at C = {training.c:g}, chosen by leaving one topic out.")
