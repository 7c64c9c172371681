"""Install hansard and run the tests that need only Python. Any arguments go to pytest."""

import sys

from environment import call, install

call(install("[test]") / "python", "-m", "pytest", "--quiet", *sys.argv[1:])
