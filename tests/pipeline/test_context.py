import pytest

from pipeline.errors import PipelineError


def test_a_step_sees_its_settings_input_and_shipped_files(bench):
    bench.steps("""
        import shipped_helper

        class Tagged(Mapper):
            def setup(self):
                self.tag = self.context.file("tag.txt").read_text() + self.context.settings["suffix"]
                self.lines = 0
            def map(self, line):
                self.context.count("lines")
                self.context.status(f"at {line}")
                self.lines += shipped_helper.ONE
            def cleanup(self):
                yield f"{self.tag} {self.context.input_name}", self.lines
    """)
    files = str(bench.write("_other/tag.txt", "tag")), str(bench.write("_other/shipped_helper.py", "ONE = 1"))
    bench.write("a.txt", "1\n2")
    bench.write("b.txt", "3")
    stages = []
    options = {"files": files, "settings": {"suffix": "!"}, "progress": lambda stage, _: stages.append(stage)}
    assert bench.run("Tagged", None, "add", **options) == ["tag! a.txt\t2", "tag! b.txt\t1"]
    assert bench.counters == {"lines": 3}
    assert "map: at 3" in stages


def test_a_file_that_was_not_shipped_is_named(bench):
    bench.steps("def wanting(line, context): context.file('list.txt')")
    bench.write("a", "x")
    with pytest.raises(PipelineError, match=r"list\.txt.*--file"):
        bench.run("wanting")


def test_a_step_can_use_the_local_file_system(bench):
    bench.steps("""
        def saving(folder, context):
            files = context.filesystem
            before = files.exists(f"{folder}/note")
            files.write(f"{folder}/note", b"saved")
            found = files.files(folder)
            yield "seen", [before, files.exists(f"{folder}/note"), [files.read(p) == b"saved" for p in found]]
    """)
    bench.write("a", str(bench.folder / "side"))
    assert bench.run("saving") == ["seen\t[false,true,[true]]"]
