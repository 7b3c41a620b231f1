from eightplus.cli import main

main()
