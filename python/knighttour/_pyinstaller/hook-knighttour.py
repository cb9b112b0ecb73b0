"""What PyInstaller cannot see: imports in compiled code, imports by name, and the files of the pages."""

from PyInstaller.utils.hooks import check_requirement, collect_data_files, collect_submodules

hiddenimports = [
    *collect_submodules("chardet"),
    *collect_submodules("knightcore"),
    *collect_submodules("knighttour", filter=lambda name: "_pyinstaller" not in name),
]
if check_requirement("matplotlib"):
    hiddenimports.append("matplotlib.backends.backend_pdf")

datas = [*collect_data_files("knighttour"), *collect_data_files("chardet")]
