"""The classifier-lab command: start the app, download CIFAR-10 ahead of class, or export the site."""

import argparse
import sys
from pathlib import Path

APP_FOLDER = Path(__file__).resolve().parent

USAGE = """\
classifier-lab [FLAGS]        start the app; FLAGS go to `streamlit run`, as in --server.port 8600
classifier-lab download       fetch CIFAR-10 (170 MB) into the cache
classifier-lab export FOLDER  write a site that needs no server; add --help for its options"""


def main() -> None:
    # As Streamlit does for the app, so that one import serves the checkout and the installed package.
    sys.path.insert(0, str(APP_FOLDER))
    match sys.argv[1:]:
        case ["export", *arguments]:
            export(arguments)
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

    from ui.hosts.streamlit.allocator import share_memory_between_threads
    from ui.hosts.streamlit.warm_up import warm_up

    share_memory_between_threads()
    warm_up()
    # Streamlit asks an outside host for this computer's public address, to print it at the start and to
    # judge connections from other origins. It has no option that turns both off.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    streamlit(["run", str(APP_FOLDER / "streamlit_app.py"), *flags], prog_name="streamlit")


def download() -> None:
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


def export(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "classifier-lab export",
        description="Write the lessons as plain files for any static host. Needs npm.",
    )
    parser.add_argument("folder", type=Path, help="a new or empty folder, or an earlier export")
    parser.add_argument("--lecture", type=Path, metavar="FILE", help="in place of the built-in lecture")
    about_images = "how many training images to take (default: 5000); a fifth as many test images come too"
    parser.add_argument("--images", type=int, default=5000, metavar="N", help=about_images)
    options = parser.parse_args(arguments)

    from ui.hosts.site.export import ExportError
    from ui.hosts.site.export.site import export_site

    try:
        print(export_site(options.folder, options.images, options.lecture))
    except ExportError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped.")
    print(f'Put it on any static host, or try it: python -m http.server -b 127.0.0.1 -d "{options.folder}"')


if __name__ == "__main__":
    main()
