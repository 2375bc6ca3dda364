from mastermind.cli.main import main

raise SystemExit(main())
