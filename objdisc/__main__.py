from objdisc.interface.cli import main

main()
