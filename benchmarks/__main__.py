"""The speed of the engine and the app, from one run: python -m benchmarks"""

from benchmarks import first_picture, in_browser, regions, search, site, training
from benchmarks.timing import print_rows

for engine_benchmark in (regions, search, training):
    print_rows(engine_benchmark.rows())
first_picture.main()
in_browser.main()
site.main()
