#nullable enable
using Lockstep;
using UnityEngine;

namespace Bombs
{
    // Put it on any object of an empty scene. It draws and reads keys through IMGUI, which needs
    // no assets.
    public sealed class BombsBehaviour : MonoBehaviour
    {
        private const int CellPixels = 20, Top = 60;
        private static readonly Color[] Colours =
            { Color.cyan, Color.red, Color.green, Color.yellow, Color.magenta, Color.white };

        [SerializeField]
        [Tooltip("KEY@HOST:PORT of a rendezvous service, for invite codes")]
        private string rendezvous = "";

        [SerializeField]
        private uint simulatedDelayMs;

        [SerializeField]
        private uint simulatedLossPercent;

        private Match? match;
        private Steering steering = Steering.Stop;
        private bool isFiring;
        private string address = "", error = "";

        private void Update()
        {
            match?.Update(steering, isFiring);
            isFiring = false;
            if (match != null && match.HasEnded)
            {
                error = match.Failure ?? "";
                OnDisable();
            }
        }

        // It also runs before the editor reloads scripts.
        private void OnDisable()
        {
            match?.Dispose();
            match = null;
        }

        private void OnGUI()
        {
            if (match == null)
            {
                DrawMenu();
                return;
            }
            if (Event.current.type == EventType.KeyDown)
                Press(match, Event.current.keyCode);
            GUI.Label(new Rect(10, 5, 760, 50), "Arrows steer, X stops, Space plants a bomb and " +
                $"sets it off. Others can join {match.Invitation}\n{match.Status}");
            Draw(match.Shown);
        }

        private void DrawMenu()
        {
            address = GUI.TextField(new Rect(10, 10, 320, 24), address);
            if (GUI.Button(new Rect(340, 10, 80, 24), "Join"))
                Open(address);
            if (GUI.Button(new Rect(430, 10, 80, 24), "Host"))
                Open(null);
            GUI.Label(new Rect(10, 40, 760, 50), error);
        }

        private void Open(string? join)
        {
            var config = new SessionConfig
            {
                Rendezvous = rendezvous.Length == 0 ? null : rendezvous,
                SimulatedDelayMs = simulatedDelayMs,
                SimulatedLossPercent = simulatedLossPercent,
            };
            Application.runInBackground = true;
            try
            {
                match = new Match(config, join);
            }
            catch (LockstepException failure)
            {
                error = failure.Message;
            }
        }

        private void Press(Match playing, KeyCode key)
        {
            isFiring |= key == KeyCode.Space;
            if (key == KeyCode.C)
                playing.ContinueIfCutOff();
            steering = key switch
            {
                KeyCode.UpArrow => Steering.Up,
                KeyCode.DownArrow => Steering.Down,
                KeyCode.LeftArrow => Steering.Left,
                KeyCode.RightArrow => Steering.Right,
                KeyCode.X => Steering.Stop,
                _ => steering,
            };
        }

        private static void Draw(World world)
        {
            for (int i = 0; i < World.Width * World.Height; i++)
            {
                var cell = new Cell { X = i % World.Width, Y = i / World.Width };
                bool isBurning = false;
                foreach (Player player in world.Players)
                    isBurning |= player.BlastTurns > 0 && cell.IsNear(player.BlastAt);
                Fill(cell, isBurning ? new Color(1, 0.5f, 0) : Color.black, 0);
            }
            foreach (Cell drone in world.Drones)
                Fill(drone, Color.grey, 4);
            for (int i = 0; i < world.Players.Length; i++)
            {
                Player player = world.Players[i];
                if (!player.IsPlaying)
                    continue;
                if (player.Bomb != Ids.None)
                    Fill(player.BombAt, Colours[i], 7);
                Fill(player.At, Colours[i], 1);
                GUI.Label(new Rect(10 + 80 * i, Top - 22, 80, 22), $"P{i + 1}: {player.Score}");
            }
            GUI.color = Color.white;
        }

        private static void Fill(Cell cell, Color colour, int margin)
        {
            int x = 10 + cell.X * CellPixels + margin, y = Top + cell.Y * CellPixels + margin;
            int size = CellPixels - 2 * margin;
            GUI.color = colour;
            GUI.DrawTexture(new Rect(x, y, size, size), Texture2D.whiteTexture);
        }
    }
}
