"""Runs each .test and .bas file below this folder. Files that tests only read go in a folder named Inputs."""

import os
import sys

import lit.formats

build = os.path.abspath(lit_config.params["build"])
llvm = lit_config.params.get("llvm", "/usr/lib/llvm-19")

config.name = "typein"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test", ".bas"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(build, "test", "lit")
config.substitutions.append(("%root", os.path.dirname(os.path.dirname(config.test_source_root))))
config.substitutions.append(("%build", build))
config.substitutions.append(("%python", sys.executable))
config.environment["PATH"] = os.pathsep.join([f"{build}/bin", f"{llvm}/bin", os.environ["PATH"]])
config.environment["LANG"] = "C.UTF-8"
# No test may touch the cache or the saved games of whoever runs it.
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")
config.environment["XDG_DATA_HOME"] = os.path.join(config.test_exec_root, "data")
