import os
import re
import signal
from pathlib import Path

from harness import END_TURN, MY_TURN, Case, wait_for

RECRUIT = "[recruit]\ntype=Levy\n[/recruit]"


class Processes(Case):
    def play_to_turn_two(self):
        peer = self.serve()
        peer.send("[create_game][setup]\ncontroller=ai\n[side]\nside=1\ncontroller=human\nfaction=Wardens\n[/side][/setup][/create_game]")
        peer.until(MY_TURN)
        peer.pass_turn()
        self.assertIn("[done]", peer.order(RECRUIT))
        return peer

    def assert_resumes(self, peer, request="game=1", levies=1):
        peer.send(f"[resume_game]\n{request}\n[/resume_game]")
        board = peer.until(MY_TURN)
        self.assertIn("turn=2\n", board)
        self.assertEqual(len(re.findall(r'type="Levy"', "".join(u for u in board.split("[unit]") if "\nside=1\n" in u))), levies)

    def test_killing_the_match_loses_no_move(self):
        peer = self.play_to_turn_two()
        os.kill(self.processes()["hexmarch-match"], signal.SIGKILL)
        peer.until("[lost]")
        wait_for(lambda: list(self.processes()) == ["hexmarch-gamed"], "aid to end")
        self.assert_resumes(peer)

    def test_killing_gamed_leaves_no_orphan_and_loses_no_move(self):
        self.play_to_turn_two()
        self.server.kill()
        self.server.wait()
        wait_for(lambda: not self.processes(), "the workers to end")
        self.assert_resumes(self.serve())

    def test_a_killed_ai_is_replaced(self):
        peer = self.play_to_turn_two()
        aid = self.processes()["hexmarch-aid"]
        self.assertIn("Seccomp:\t2", Path(f"/proc/{aid}/status").read_text())
        os.kill(aid, signal.SIGKILL)
        self.assertIn("loses this turn", peer.pass_turn())
        self.assertIn("[moved]", peer.pass_turn())

    def test_a_save_keeps_its_moment_and_its_name(self):
        peer = self.play_to_turn_two()
        peer.send("[save_game]\nname=\"'); DROP TABLE games; --\"\n[/save_game]")
        peer.until("[saved]")
        peer.order(RECRUIT)
        self.assert_resumes(peer, "save=1", levies=1)
        self.assert_resumes(peer, "game=1", levies=2)
        peer.send("[list_games][/list_games]")
        self.assertIn("'); DROP TABLE games; --", peer.until("[games]"))

    def test_a_replay_steps_to_the_end(self):
        peer = self.play_to_turn_two()
        peer.send("[watch_replay]\ngame=1\n[/watch_replay]")
        peer.until("replay=yes")
        peer.send("[step]\norders=1000\n[/step]")
        self.assertIn('type="Levy"', peer.until("at_end=yes"))
        self.assertIn("not your turn", peer.order(END_TURN))

    def test_global_variables_outlast_a_game(self):
        self.write("data/add-ons/Tally/_main.cfg", """[modification]
            id=tally
            [event]
                name=start
                [get_global_variable]
                    namespace,from_global,to_local=tally,games,games
                [/get_global_variable]
                [set_variable]
                    name,add=games,1
                [/set_variable]
                [set_global_variable]
                    namespace,from_local,to_global=tally,games,games
                [/set_global_variable]
                [chat]
                    message=game $games
                [/chat]
            [/event]
        [/modification]""")
        peer = self.serve()
        for number in (1, 2):
            peer.send("[create_game][setup]\naddons=Tally\nmodifications=tally\n[/setup][/create_game]")
            self.assertRegex(peer.until(MY_TURN), f'message="game ?{number}"')

    def test_bad_requests_are_refused_and_the_link_lives(self):
        peer = self.serve()
        for request, reason in (("[oops", "expected a tag"), ("[fly][/fly]", "is not a request"), ("[command][/command]", "not in a game"),
                                ("[resume_game]\ngame=4\n[/resume_game]", "there is no game 4")):
            peer.send(request)
            self.assertIn(reason, peer.until("[refused]"))
