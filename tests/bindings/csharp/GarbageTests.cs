using System;
using System.Diagnostics;
using static Lockstep.Tests.Checks;

namespace Lockstep.Tests
{
    internal static class GarbageTests
    {
        // The two peers' frames run on this thread, with a delay that makes them roll back.
        public static void ASteadyFrameAllocatesNothing()
        {
            SessionConfig config = Loopback("peer");
            config.SimulatedDelayMs = 10;
            using Session host = new Session(config), guest = new Session(config);
            host.Host();
            host.SetSides(new[] { new MapSide(Side), new MapSide(OtherSide) });
            host.SetSettings(Bytes(1, 2, 3));
            host.Claim(Side);
            host.SetReady();
            guest.Join($"127.0.0.1:{host.Port}");
            Await(guest, SessionEventType.Joined, host);
            guest.SetReady();
            Until(() => host.Match.PeerCount == 2 && host.Match.UnreadyCount == 0, host, guest);
            host.Start(new StartOptions { Mode = TurnMode.Clock, TurnUs = 4000 });
            var games = new[] { new Game(host, Side), new Game(guest, OtherSide) };
            var clock = Stopwatch.StartNew();
            Play(games, 30, clock);

            // First, that this runtime's counter counts at all.
            long start = GC.GetAllocatedBytesForCurrentThread();
            GC.KeepAlive(new byte[1]);
            True(GC.GetAllocatedBytesForCurrentThread() > start);
            start = GC.GetAllocatedBytesForCurrentThread();
            Play(games, 200, clock);
            Equal(0, GC.GetAllocatedBytesForCurrentThread() - start);
        }

        private static void Play(Game[] games, int least, Stopwatch clock)
        {
            foreach (Game game in games)
                game.Forget();
            while (!games[0].HasSeen(least) || !games[1].HasSeen(least))
            {
                True(clock.ElapsedMilliseconds < 120_000);
                foreach (Game game in games)
                    game.Frame();
            }
        }

        private sealed class Game
        {
            private readonly Session session;
            private readonly int side;
            private readonly ulong[] units = new ulong[16];
            private int turns, predictions, copies, messages, swaps, nextUnit;
            private bool isDue;

            public Game(Session session, int side)
            {
                this.session = session;
                this.side = side;
                session.Predict();
            }

            public void Forget() => turns = predictions = copies = messages = swaps = 0;

            public bool HasSeen(int least) =>
                turns >= least && predictions > 5 && copies > 5 && messages > 5 && swaps > 5;

            public void Frame()
            {
                session.Wait(1);
                if (isDue && session.GetSide(side).IsCommandable)
                    Act();
                while (session.Poll(out SessionEvent e))
                    Handle(e);
                True(Query() > 0);
            }

            private void Act()
            {
                isDue = false;
                ReadOnlySpan<byte> bytes = stackalloc byte[] { (byte)turns, 2, 3 };
                session.SetInput(side, bytes);
                ulong unit = session.Submit(side, bytes, units.AsSpan(0, 2), 1).FirstId;
                session.Unbind(units[++nextUnit % units.Length]);
                session.Bind(units[nextUnit % units.Length] = unit, 5);
                True(session.TryFind(unit, out _));
                session.Send(bytes);
            }

            private void Handle(SessionEvent e)
            {
                e.Remap.Apply(units);
                e.Remap.Apply(units.AsSpan(), 0);
                swaps += e.Remap.IsEmpty ? 0 : 1;
                switch (e.Type)
                {
                    case SessionEventType.Start:
                        session.Loaded();
                        break;
                    case SessionEventType.Turn:
                        session.ReportState(e.Turn.Number, "world", Run(e.Turn));
                        isDue = true;
                        turns++;
                        break;
                    case SessionEventType.Predict:
                        Run(e.Turn);
                        predictions++;
                        break;
                    case SessionEventType.Copy:
                        copies += e.Copy.To;
                        break;
                    case SessionEventType.Message:
                        messages += e.Message.Bytes.Length / 3;
                        break;
                }
            }

            private ulong Run(Turn turn)
            {
                ulong hash = Library.Hash(turn.Input(Side)) + (ulong)turn.Changes.Length;
                foreach (Command command in turn.Commands)
                    hash += Library.Hash(command.Payload) + command.Refs.First() + command.FirstId;
                ulong derived = session.DeriveId(Ids.None, turn.Number);
                session.GuessedId(session.LastingId(derived));
                session.IsFirstTime(derived, 0);
                return hash;
            }

            private double Query()
            {
                double sum = session.Match.Settings.Length + session.ShownWorld;
                sum += session.TurnFraction + session.Resolve(units[0]);
                sum += session.Stats.PacketsDropped(DropReason.OldEpoch);
                sum += session.GetPath(session.Coordinator).Address.Length;
                sum += session.TryGetInvite(out _) ? 1 : 0;
                foreach (PeerInfo peer in session.Peers)
                    sum += peer.Name.Length + peer.Key.Span.First() + peer.Data.Length;
                foreach (SideInfo each in session.Sides)
                    sum += each.Player;
                foreach (Command command in session.Pending)
                    sum += command.Payload.Length;
                return sum;
            }
        }
    }
}
