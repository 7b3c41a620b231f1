"""Michael Hughes's percentile skills for Traveller."""

from eightplus.systems.hughes.system import Hughes

SYSTEM = Hughes
