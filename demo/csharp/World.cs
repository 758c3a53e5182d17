#nullable enable
using System;
using System.IO;
using System.Runtime.InteropServices;
using Lockstep;

namespace Bombs
{
    // The first byte of a player's input. A side that nobody plays holds Away.
    internal enum Steering : byte { Away, Stop, Up, Down, Left, Right }

    // The payload of a command.
    internal enum Order : byte { Plant = 1, Detonate = 2 }

    internal struct Cell
    {
        public int X, Y;

        public readonly bool IsNear(Cell other) =>
            Math.Abs(X - other.X) + Math.Abs(Y - other.Y) <= World.BlastRadius;
    }

    internal struct Player
    {
        public bool IsPlaying;
        public Cell At, BombAt, BlastAt;
        public ulong Bomb;
        public int BlastTurns, Score;
    }

    // The rules. They use only integers, and nothing but a turn changes them.
    internal sealed class World
    {
        public const int Width = 38, Height = 16, BlastRadius = 3;
        public const int FirstSide = Lockstep.Players.PlayableMin, SideCount = 6;
        private const int StepTurns = 3, DroneStepTurns = 10, BlastTurns = 8, DroneCount = 8;
        private const int SavedBytes = 8 + 20 * SideCount + 2 * DroneCount;

        private readonly byte[] saved = new byte[SavedBytes];
        private ulong random;

        public Player[] Players { get; } = new Player[SideCount];

        public Cell[] Drones { get; } = new Cell[DroneCount];

        public void Reset(ulong seed)
        {
            random = seed;
            for (int i = 0; i < Players.Length; i++)
                Players[i] = new Player { At = RandomCell() };
            for (int i = 0; i < Drones.Length; i++)
                Drones[i] = RandomCell();
        }

        public void CopyFrom(World other)
        {
            random = other.random;
            other.Players.CopyTo(Players, 0);
            other.Drones.CopyTo(Drones, 0);
        }

        public void Run(Turn turn)
        {
            for (int i = 0; i < Players.Length; i++)
            {
                ref Player player = ref Players[i];
                var steering = MemoryMarshal.Read<Steering>(turn.Input(FirstSide + i));
                player.IsPlaying = steering != Steering.Away;
                player.BlastTurns = Math.Max(player.BlastTurns - 1, 0);
                if (turn.Number % StepTurns == 0)
                    player.At = Step(player.At, steering);
            }
            if (turn.Number % DroneStepTurns == 0)
            {
                for (int i = 0; i < Drones.Length; i++)
                    Drones[i] = Step(Drones[i], Steering.Up + (byte)Random(4));
            }
            foreach (Command command in turn.Commands)
                Execute(command);
        }

        // The bytes are the same on every machine. They last until the next call.
        public ReadOnlySpan<byte> Save()
        {
            using var writer = new BinaryWriter(new MemoryStream(saved));
            writer.Write(random);
            foreach (Player player in Players)
            {
                writer.Write(player.IsPlaying);
                Write(writer, player.At);
                Write(writer, player.BombAt);
                Write(writer, player.BlastAt);
                writer.Write(player.Bomb);
                writer.Write((byte)player.BlastTurns);
                writer.Write(player.Score);
            }
            foreach (Cell drone in Drones)
                Write(writer, drone);
            return saved;
        }

        // The bytes are another peer's, so their length is checked and cells are kept in bounds.
        public bool TryLoad(ReadOnlySpan<byte> bytes)
        {
            if (bytes.Length != SavedBytes)
                return false;
            using var reader = new BinaryReader(new MemoryStream(bytes.ToArray()));
            random = reader.ReadUInt64();
            for (int i = 0; i < Players.Length; i++)
            {
                Players[i] = new Player
                {
                    IsPlaying = reader.ReadBoolean(),
                    At = ReadCell(reader),
                    BombAt = ReadCell(reader),
                    BlastAt = ReadCell(reader),
                    Bomb = reader.ReadUInt64(),
                    BlastTurns = reader.ReadByte(),
                    Score = reader.ReadInt32(),
                };
            }
            for (int i = 0; i < Drones.Length; i++)
                Drones[i] = ReadCell(reader);
            return true;
        }

        private static Cell ReadCell(BinaryReader reader) =>
            new Cell { X = reader.ReadByte() % Width, Y = reader.ReadByte() % Height };

        private static Cell Step(Cell from, Steering steering)
        {
            int x = from.X + (steering == Steering.Left ? -1 : steering == Steering.Right ? 1 : 0);
            int y = from.Y + (steering == Steering.Up ? -1 : steering == Steering.Down ? 1 : 0);
            return new Cell { X = Math.Clamp(x, 0, Width - 1), Y = Math.Clamp(y, 0, Height - 1) };
        }

        // Any peer can send any command for its own side, so each is checked as it runs.
        private void Execute(Command command)
        {
            int index = command.Player - FirstSide;
            if (index < 0 || index >= SideCount || command.Payload.Length != 1)
                return;
            ref Player player = ref Players[index];
            var order = MemoryMarshal.Read<Order>(command.Payload);
            if (order == Order.Plant && command.CreateCount == 1)
            {
                player.Bomb = command.FirstId;
                player.BombAt = player.At;
            }
            else if (order == Order.Detonate && command.Refs.Length == 1 &&
                player.Bomb != Ids.None && player.Bomb == MemoryMarshal.GetReference(command.Refs))
            {
                Detonate(index);
            }
        }

        private void Detonate(int index)
        {
            ref Player owner = ref Players[index];
            owner.Bomb = Ids.None;
            owner.BlastAt = owner.BombAt;
            owner.BlastTurns = BlastTurns;
            for (int i = 0; i < Drones.Length; i++)
            {
                if (!Drones[i].IsNear(owner.BlastAt))
                    continue;
                Drones[i] = RandomCell();
                owner.Score++;
            }
            for (int i = 0; i < Players.Length; i++)
            {
                if (!Players[i].IsPlaying || !Players[i].At.IsNear(owner.BlastAt))
                    continue;
                Players[i].At = RandomCell();
                owner.Score += i == index ? -2 : 3;
            }
        }

        private static void Write(BinaryWriter writer, Cell cell)
        {
            writer.Write((byte)cell.X);
            writer.Write((byte)cell.Y);
        }

        private Cell RandomCell() => new Cell { X = Random(Width), Y = Random(Height) };

        // System.Random differs between runtimes, and its state cannot be saved.
        private int Random(int end)
        {
            random = unchecked(random * 6364136223846793005 + 1442695040888963407);
            return (int)(random >> 33) % end;
        }
    }
}
