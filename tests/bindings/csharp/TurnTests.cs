using System;
using System.Linq;
using static Lockstep.Tests.Checks;

namespace Lockstep.Tests
{
    internal static class TurnTests
    {
        public static void ACommandKeepsItsBytesAndItsIdsAreSwapped()
        {
            using Session session = Started(new StartOptions { FirstId = 100 });
            Receipt receipt = session.Submit(Side, Bytes(1, 0, 255), createCount: 2);
            ulong second = receipt.FirstId + 1;
            Equal((1UL, IdKind.Provisional), (receipt.Ticket, Ids.KindOf(second)));
            session.Submit(Side, null, new[] { second, 7UL });
            session.Bind(second, ulong.MaxValue);
            session.SetInput(Side, Bytes(4, 5));
            Equal("1 2", string.Join(" ", session.Pending.Select(command => command.Ticket)));

            SessionEvent e = RunTurn(session);
            Command first = e.Turn.Commands[0];
            Equal((Side, 2, 100UL), (first.Player, first.CreateCount, first.FirstId));
            Same(Bytes(1, 0, 255), first.Payload.ToArray());
            Equal("101 7", string.Join(" ", e.Turn.Commands[1].Refs.ToArray()));
            Same(Bytes(4, 5).Concat(new byte[62]), e.Turn.Input(Side).ToArray());
            True(!e.Turn.IsPredicted && !e.Turn.IsAgain && !session.Pending.Any());
            Equal(101UL, session.Resolve(second));
            Equal(IdKind.Derived, Ids.KindOf(session.DeriveId()));
            True(session.TryFind(101, out ulong bound) && bound == ulong.MaxValue);
            True(session.Unbind(second) && !session.Unbind(101) && !session.TryFind(101, out _));
        }

        public static void ALargeTurnOutgrowsTheBuffers()
        {
            using Session session = Started();
            for (int i = 0; i < 1000; i++)
                session.Submit(Side, BitConverter.GetBytes(i), new[] { (ulong)i });
            CommandList commands = RunTurn(session).Turn.Commands;
            Same(Enumerable.Range(0, 1000),
                commands.Select(each => BitConverter.ToInt32(each.Payload)));
            Same(Enumerable.Range(0, 1000), commands.Select(each => (int)each.Refs.First()));
        }

        public static void ACancelledCommandComesBack()
        {
            using Session session = Started();
            Receipt receipt = session.Submit(Side, Bytes(6), createCount: 1);
            session.Cancel(receipt.Ticket);
            SessionEvent e = Await(session, SessionEventType.Dropped);
            ulong id = receipt.FirstId;
            e.Remap.Apply(ref id);
            Equal((receipt.Ticket, Ids.None), (e.Dropped.Ticket, id));
            Same(Bytes(6), e.Dropped.Payload.ToArray());
        }

        public static void ASideThatIsAddedComesAsAChange()
        {
            using Session session = Started(new() { Mode = TurnMode.Clock, TurnUs = 2000 });
            session.SetSides(new[] { new MapSide(300, SideFlags.Locked) });
            SideChange change = default;
            Until(() =>
            {
                Turn turn = Await(session, SessionEventType.Turn).Turn;
                change = turn.Changes.ToArray().LastOrDefault();
                return change.Player == 300;
            });
            Equal(
                (SideFlags.Locked, SideState.Automatic, SideReason.Declared, Session.NoPeer),
                (change.Flags, change.State, change.Reason, change.Peer));
        }

        public static void TheDeterminismCheckNamesItsSection()
        {
            using Session session = Started(new() { Mode = TurnMode.Clock, TurnUs = 2000 });
            session.Predict(new PredictionOptions { Flags = PredictionFlags.Check });
            Desync? desync = null;
            ulong notRewound = 0;
            Until(() =>
            {
                while (desync == null && session.Poll(out SessionEvent e))
                {
                    if (e.Type is SessionEventType.Turn or SessionEventType.Predict)
                        session.ReportState(e.Turn.Number, "w\u00f6rld", ++notRewound);
                    desync = e.Type == SessionEventType.Desync ? e.Desync : null;
                }
                return desync != null;
            });
            True(desync!.Section == "w\u00f6rld" && desync.RightHash != desync.WrongHash);
        }

        public static void TheCallsWithNoSessionAnswer()
        {
            Equal(0x2d06800538d394c2UL, Library.Hash(null)); // XXH3 of no bytes.
            Equal(Native.Api.LSTEP_VERSION, Library.NativeVersion);
            Equal("LSTEP_ERR_FULL", Library.NameOf(Result.Full));
            Equal("LSTEP_DROP_OLD_EPOCH", Library.NameOf(DropReason.OldEpoch));
            Equal("LSTEP_PATH_RELAYED", Library.NameOf(PathKind.Relayed));
            Equal(Result.Argument, Library.CheckInvite("127.0.0.1:1"));
            Equal(PlayerClass.Unplayable, Players.ClassOf(Players.Neutral));
        }
    }
}
