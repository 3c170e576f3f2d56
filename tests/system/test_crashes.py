"""No acknowledged command is lost, whichever process is killed and whenever."""
import os
import random
import re
import signal
import threading

from club import Club, message
from harness import END_TURN, MY_TURN, wait_for

KILLS = 100


class Crashes(Club):
    def play_until_cut_off(self, player, acknowledged):
        """Writes numbered labels and ends turns, for both sides. Returns when the game is joined anew."""
        while True:
            self.serial += 1
            label = message("write_label", x=3, y=3, text=f"label {self.serial}")
            player.send(message("command", END_TURN if self.serial % 3 == 0 else label))
            answer = player.until("[done]", "[joined]", "[lost]", "[refused]")
            if "[done]" not in answer:
                return answer
            acknowledged.append("end" if self.serial % 3 == 0 else self.serial)

    def test_a_hundred_kills_at_seeded_moments(self):
        self.open_server("--listen", f"ipc://{self.folder}/socket")
        dice, acknowledged, self.serial = random.Random(8), [], 0
        player = self.local()
        self.host(player, setup={"turns": -1})
        player.request(message("set_seat", side=2, player="Ada"), "[in_room]")
        player.request(message("start_game"), MY_TURN)
        for kill in range(KILLS):
            victim = "hexmarch-gamed" if kill % 2 else "hexmarch-match"
            timer = threading.Timer(dice.uniform(0, 0.03), os.kill, (self.processes()[victim], signal.SIGKILL))
            timer.start()
            try:
                heard = self.play_until_cut_off(player, acknowledged)
                self.assertNotIn("[lost]", heard)
                player.until(MY_TURN)
            except ConnectionError:
                self.assertEqual(victim, "hexmarch-gamed")
                wait_for(lambda: not self.processes(), "the match to end")
                player.close()
                self.open_server("--listen", f"ipc://{self.folder}/socket")
                player = self.local(token=player.token)
                player.request(message("join_game", room=self.room), MY_TURN)
            timer.join()
        self.hexmarch("replay", "export", 1, self.folder / "game.cfg")
        journal = (self.folder / "game.cfg").read_text().split("[replay]")[1].split("[/replay]")[0]
        stored = iter(int(number) if number else "end" for number in re.findall(r'text="label (\d+)"|\[end_turn\]', journal))
        self.assertGreater(len(acknowledged), KILLS)
        self.assertTrue(all(command in stored for command in acknowledged), "they are all there, in their order")
        self.hexmarch("replay", "trace", self.folder / "game.cfg")

    def local(self, **keys):
        """Over ipc, where no limit on the rate applies."""
        peer = self.connect()
        peer.token = re.search(r'token="?(\w+)', peer.request(message("login", name="Ada", **keys), "[logged_in]"))[1]
        return peer
