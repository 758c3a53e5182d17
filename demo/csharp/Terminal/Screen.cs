using System;
using System.Text;
using Lockstep;

namespace Bombs
{
    // Draws with ANSI escape codes, two columns to a cell.
    internal sealed class Screen : IDisposable
    {
        private const int Floor = 234, Danger = 237, Drone = 250, Blast = 208, Dim = 245;
        private static readonly int[] Colours = { 45, 204, 120, 221, 177, 231 };

        private readonly StringBuilder text = new StringBuilder();
        private string shown = "";

        // It uses the terminal's second page, hides the cursor, and cuts long lines.
        public Screen()
        {
            Console.OutputEncoding = new UTF8Encoding(false);
            Console.Write("\u001b[?1049h\u001b[?25l\u001b[?7l");
        }

        public void Draw(Match match)
        {
            World world = match.Shown;
            text.Clear().Append("\u001b[H");
            DrawScores(world, match.Side);
            for (int y = 0; y < World.Height; y++)
            {
                for (int x = 0; x < World.Width; x++)
                    DrawCell(world, new Cell { X = x, Y = y });
                EndLine();
            }
            SessionStats stats = match.Session.Stats;
            Line(Dim, "Arrows steer, X stops, Space plants a bomb and sets it off, Q quits.");
            Line(Dim, $"Round trip {stats.RoundTripUs / 1000} ms, {stats.TurnsAhead} turns ahead" +
                (match.Bomb == Ids.None ? "" : $", bomb {match.Bomb} ({Ids.KindOf(match.Bomb)})"));
            Line(Dim, match.Invitation.Length == 0 ? "" : $"Others can --join {match.Invitation}");
            Line(Blast, match.Status);
            string frame = text.ToString();
            if (frame != shown)
                Console.Write(shown = frame);
        }

        public void Dispose() => Console.Write("\u001b[?7h\u001b[?25h\u001b[?1049l");

        private void DrawScores(World world, int ownSide)
        {
            for (int i = 0; i < world.Players.Length; i++)
            {
                string name = World.FirstSide + i == ownSide ? "You" : $"P{i + 1}";
                if (world.Players[i].IsPlaying)
                    Write(Colours[i], $"\u2588\u2588 {name} {world.Players[i].Score}   ");
            }
            EndLine();
        }

        private void DrawCell(World world, Cell cell)
        {
            int background = Floor;
            bool hasDrone = Array.IndexOf(world.Drones, cell) >= 0;
            (int Colour, string Text) thing = (Drone, hasDrone ? "><" : "  ");
            for (int i = 0; i < world.Players.Length; i++)
            {
                Player player = world.Players[i];
                if (player.BlastTurns > 0 && cell.IsNear(player.BlastAt))
                    background = Blast;
                if (!player.IsPlaying)
                    continue;
                if (player.Bomb != Ids.None && background == Floor && cell.IsNear(player.BombAt))
                    background = Danger;
                if (player.At.Equals(cell))
                    thing = (Colours[i], "\u2588\u2588");
                else if (player.Bomb != Ids.None && player.BombAt.Equals(cell))
                    thing = (Colours[i], "()");
            }
            text.Append("\u001b[48;5;").Append(background).Append('m');
            Write(thing.Colour, thing.Text);
        }

        private void Line(int colour, string line)
        {
            Write(colour, line);
            EndLine();
        }

        private void Write(int colour, string words) =>
            text.Append("\u001b[38;5;").Append(colour).Append('m').Append(words);

        private void EndLine() => text.Append("\u001b[0m\u001b[K\r\n");
    }
}
