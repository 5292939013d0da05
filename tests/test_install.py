"""What the package can do without."""

import subprocess
import sys


def test_a_table_with_no_library_needs_no_sqlite():
    """Some Pyodides leave it out."""
    use = "import sys; sys.modules['sqlite3'] = None; from solitaire_widget import Solitaire\n"
    use += "Solitaire.resume(library=False).play('draw')"
    subprocess.run([sys.executable, "-c", use], check=True)
