from django.urls import path

from lobby.puzzles import pages

urlpatterns = [
    path("puzzles/", pages.next_puzzle, name="puzzles"),
    path("puzzles/<int:puzzle_id>/", pages.puzzle, name="puzzle"),
    path("puzzles/<int:puzzle_id>/answer/", pages.answer, name="puzzle_answer"),
    path("puzzles/themes/<slug:slug>/", pages.work_on, name="puzzle_theme"),
    path("puzzles/mistakes/", pages.next_mistake, name="mistakes"),
    path("puzzles/mistakes/<slug:duel_id>/<int:n>/", pages.retry, name="mistake_retry"),
]
