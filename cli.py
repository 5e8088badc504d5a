"""The classifier-lab command: start the app, or download CIFAR-10 ahead of class."""

import sys
from pathlib import Path

APP_FOLDER = Path(__file__).resolve().parent

USAGE = """\
classifier-lab [FLAGS]    start the app; FLAGS go to `streamlit run`, as in --server.port 8600
classifier-lab download   fetch CIFAR-10 (170 MB) into the cache"""


def main() -> None:
    match sys.argv[1:]:
        case ["download"]:
            download()
        case ["-h" | "--help"] | ["download", "-h" | "--help"]:
            print(USAGE)
        case [word, *_] if not word.startswith("-"):
            sys.exit(f"Unknown command: {' '.join(sys.argv[1:])}\n\n{USAGE}")
        case flags:
            start_app(flags)


def start_app(flags: list[str]) -> None:
    from streamlit import net_util
    from streamlit.web.cli import main as streamlit

    # Streamlit asks an outside host for this computer's public address, to print it at the start and to
    # judge connections from other origins. It has no option that turns both off.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    streamlit(["run", str(APP_FOLDER / "streamlit_app.py"), *flags], prog_name="streamlit")


def download() -> None:
    # As Streamlit does for the app, so that one import serves the checkout and the installed package.
    sys.path.insert(0, str(APP_FOLDER))
    from tqdm import tqdm

    from sources.cifar10.download import DownloadError, download_cifar10

    try:
        with tqdm(desc="CIFAR-10", unit="B", unit_scale=True, leave=False) as bar:

            def show(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            path = download_cifar10(show)
    except DownloadError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the command again to resume.")
    print(f"CIFAR-10 is ready in {path}")


if __name__ == "__main__":
    main()
