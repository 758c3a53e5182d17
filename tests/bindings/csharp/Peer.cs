using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Lockstep.Tests
{
    // A port of tests/bindings/peer.c, which describes the match.
    internal sealed class Peer
    {
        private const int FirstSide = 128, EntitiesMax = 64, DerivingTurns = 4, Modulus = 1000003;
        private const byte Create = 1, Touch = 2, Done = 3;

        // A world is three counts, and then three numbers for each entity.
        private const int Sum = 0, DoneCount = 1, EntityCount = 2, Id = 0, Owner = 1, Touches = 2;

        private readonly ulong[][] worlds =
            { new ulong[3 * (1 + EntitiesMax)], new ulong[3 * (1 + EntitiesMax)] };

        private readonly Session session;
        private readonly int side, peerCount;
        private readonly bool isHost;
        private bool hasStarted, hasLostHost, hasEnded;
        private ulong own, provisional, turns;
        private int creations, swaps, predictions, copies;

        private Peer(Session session, bool isHost, int side, int peerCount)
        {
            this.session = session;
            this.isHost = isHost;
            this.side = side;
            this.peerCount = peerCount;
        }

        public static int Play(string address, int side, int peerCount)
        {
            try
            {
                using var session = new Session(new SessionConfig
                {
                    Game = "bindings 1",
                    BindAddress = "127.0.0.1",
                    SilenceMs = 2000,
                    JoinMs = 60000,
                    AbsenceMs = 60000,
                    SimulatedDelayMs = 50,
                    SimulatedLossPercent = 2,
                });
                var peer = new Peer(session, address == "host", side, peerCount);
                if (peer.isHost)
                    peer.Host();
                else
                    session.Join(address);
                session.Predict();
                while (true)
                {
                    session.Wait(10);
                    while (session.Poll(out SessionEvent e))
                        peer.Handle(e);
                    peer.Act();
                }
            }
            catch (LockstepException failure)
            {
                Console.WriteLine($"failed {Library.NameOf(failure.Result)}: {failure.Message}");
                return 1;
            }
        }

        private static Span<ulong> Entity(ulong[] world, ulong index) =>
            world.AsSpan(3 * (1 + (int)index), 3);

        private static void AddEntity(ulong[] world, ulong id, int owner)
        {
            if (world[EntityCount] < EntitiesMax)
                new[] { id, (ulong)owner, 0UL }.CopyTo(Entity(world, world[EntityCount]++));
        }

        private static void RunCommand(ulong[] world, Command command)
        {
            byte kind = command.Payload.First();
            if (kind == Create)
                AddEntity(world, command.FirstId, command.Player);
            else if (kind == Done)
                world[DoneCount]++;
            for (ulong i = 0; kind == Touch && i < world[EntityCount]; i++)
            {
                if (Entity(world, i)[Id] == command.Refs.First())
                    Entity(world, i)[Touches]++;
            }
        }

        private ulong RunTurn(ulong[] world, Turn turn)
        {
            for (int each = FirstSide; each < FirstSide + peerCount; each++)
                world[Sum] = (world[Sum] * 31 + turn.Input(each).First()) % Modulus;
            if (turn.Number < DerivingTurns)
                AddEntity(world, session.DeriveId(), Players.None);
            foreach (Command command in turn.Commands)
                RunCommand(world, command);
            int used = 3 * (1 + (int)world[EntityCount]);
            return Library.Hash(MemoryMarshal.AsBytes(world.AsSpan(0, used)));
        }

        private ulong Submit(byte kind) => session.Submit(
            side,
            new[] { kind },
            kind == Touch ? new[] { own } : null,
            createCount: kind == Create ? 1 : 0).FirstId;

        private bool IsSettled()
        {
            ulong[] world = worlds[Worlds.Verified];
            for (ulong i = 0; i < world[EntityCount]; i++)
            {
                if (Entity(world, i)[Id] == own)
                    return Entity(world, i)[Owner] == (ulong)side && Entity(world, i)[Touches] == 1;
            }
            return false;
        }

        private void Act()
        {
            if (!session.TryGetSide(side, out SideInfo info) || !info.IsCommandable)
                return;
            session.SetInput(side, new[] { (byte)(turns / 5 + (ulong)side) });
            if (swaps < creations && IsSettled())
            {
                Console.WriteLine($"swapped {provisional} {own}");
                if (++swaps == 2)
                    Submit(Done);
            }
            if (swaps == creations && creations < (hasLostHost ? 2 : 1) &&
                session.GetPeer(session.Self).Flags.HasFlag(PeerFlags.Voter))
            {
                own = provisional = Submit(Create);
                Submit(Touch);
                creations++;
            }
        }

        private void OnTurn(Turn turn)
        {
            ulong[] world = worlds[Worlds.Verified];
            ulong hash = RunTurn(world, turn);
            session.ReportState(turn.Number, "world", hash);
            turns = turn.Number + 1;
            if (!hasEnded && world[DoneCount] == (ulong)peerCount - 1)
            {
                hasEnded = true;
                Console.WriteLine($"ended {turn.Number} {hash:x16} {predictions} {copies}");
            }
        }

        private void StartIfReady()
        {
            MatchInfo match = session.Match;
            if (!isHost || hasStarted || match.PeerCount < peerCount || match.UnreadyCount > 0)
                return;
            session.Start(
                new() { Mode = TurnMode.Clock, TurnUs = 20000, Seed = 0xfedcba9876543211 });
            hasStarted = true;
        }

        private void Handle(SessionEvent e)
        {
            e.Remap.Apply(ref own);
            switch (e.Type)
            {
                case SessionEventType.Joined:
                    session.Claim(side);
                    session.SetReady();
                    break;
                case SessionEventType.Lobby:
                    StartIfReady();
                    break;
                case SessionEventType.Start:
                    Console.WriteLine($"seed {e.Start.Seed:x16}");
                    worlds[Worlds.Verified].AsSpan().Clear();
                    session.Loaded();
                    break;
                case SessionEventType.Turn:
                    OnTurn(e.Turn);
                    break;
                case SessionEventType.Predict:
                    RunTurn(worlds[Worlds.Predicted], e.Turn);
                    predictions++;
                    break;
                case SessionEventType.Copy:
                    worlds[e.Copy.From].CopyTo(worlds[e.Copy.To], 0);
                    copies++;
                    break;
                case SessionEventType.Coordinator
                    when e.Roles.Coordinator != e.Roles.PreviousCoordinator:
                    Console.WriteLine("failover");
                    hasLostHost = true;
                    break;
                case SessionEventType.Refused:
                case SessionEventType.Dropped:
                case SessionEventType.Desync:
                case SessionEventType.Ended:
                    throw new LockstepException(Result.State, $"the event {e.Type} came");
            }
        }

        private void Host()
        {
            session.Host();
            var sides = new List<MapSide>();
            for (int i = 0; i < peerCount; i++)
                sides.Add(new MapSide(FirstSide + i));
            session.SetSides(sides.ToArray());
            Console.WriteLine($"hosting {session.Port}");
        }
    }
}
