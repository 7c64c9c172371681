"""Install hansard, and run the main job on the invented sample in the folder `demo`."""

from environment import ROOT, call, install

hansard, demo = install() / "hansard", ROOT / "demo"
demo.mkdir(exist_ok=True)
for arguments in (
    ["load", "../data/sample/hansard.json"],
    ["run"],
    ["register", "../data/sample/members.csv"],
    ["export", "--to", "warehouse.csv"],
    ["top", "--by", "words"],
):
    print(f"\n$ hansard {' '.join(arguments)}", flush=True)
    call(hansard, *arguments, folder=demo)
print(f"\nThe table is {demo / 'warehouse.csv'}. To browse it all: cd demo && {hansard} serve")
