from kenmore.cli import main

main()
