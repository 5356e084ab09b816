from handplay.main import main

main()
