from games.api.base import anyone
from games.api.routes import Router

router = Router(tags=["puzzles"], auth=anyone)
