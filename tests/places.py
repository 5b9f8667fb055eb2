from pathlib import Path

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
SENTENCES = FIXTURES / "sentences.txt"
RELEASE = FIXTURES / "gmb-1.0.0"
PMB = FIXTURES / "pmb.sbn"
