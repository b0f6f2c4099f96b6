from games.house.arguments import use_one_thread

use_one_thread()
