using System;
using System.Linq;
using Lockstep;

namespace Bombs
{
    // Plays with no screen, and prints what happens.
    internal static class Bot
    {
        public static void Play(Match match, uint turnCount)
        {
            ulong turns = 0, firedAt = 0;
            string invitation = "", status = "";
            match.Verified += (turn, hash) =>
            {
                turns++;
                int players = match.Shown.Players.Count(player => player.IsPlaying);
                if (turn % 10 == 0)
                    Console.WriteLine($"turn {turn} hash {hash:x16} players {players}");
            };
            ulong provisional = Ids.None;
            while (turns < turnCount && !match.HasEnded)
            {
                match.Session.Wait(10);
                bool isFiring = turns >= firedAt + 15;
                firedAt = isFiring ? turns : firedAt;
                match.Update(Steering.Up + (byte)(turns / 20 % 4), isFiring);
                IdKind kind = Ids.KindOf(match.Bomb);
                if (provisional != Ids.None && kind == IdKind.Global)
                    Console.WriteLine($"swapped {provisional} for {match.Bomb}");
                provisional = kind == IdKind.Provisional ? match.Bomb : Ids.None;
                if (match.Invitation != invitation)
                    Console.WriteLine($"join {invitation = match.Invitation}");
                if (match.Status != status)
                {
                    Console.WriteLine($"status {status = match.Status}");
                    match.ContinueIfCutOff();
                }
            }
        }
    }
}
