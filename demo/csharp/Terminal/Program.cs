using System;
using Lockstep;

namespace Bombs
{
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            if (Array.IndexOf(arguments, "--help") >= 0)
            {
                Console.WriteLine(Options.Usage);
                return 0;
            }
            try
            {
                return Run(new Options(arguments));
            }
            catch (FormatException mistake)
            {
                Console.Error.WriteLine($"{mistake.Message}\n\n{Options.Usage}");
                return 2;
            }
            catch (LockstepException failure)
            {
                return Fail(failure.Message);
            }
        }

        private static int Fail(string cause)
        {
            Console.Error.WriteLine($"Bombs: {cause}");
            return 1;
        }

        private static int Run(Options options)
        {
            if (options.BotTurns == null && Console.IsInputRedirected)
                throw new FormatException("The game needs a terminal, or else --bot.");
            using var match = new Match(options.Config, options.Join);
            if (options.BotTurns is uint turnCount)
                Bot.Play(match, turnCount);
            else
                Play(match);

            // Leaving hands the match over, where closing alone would look like a crash.
            match.Session.Leave();
            while (!match.HasEnded)
            {
                match.Session.Wait(100);
                match.Update(Steering.Stop, isFiring: false);
            }
            return match.Failure == null ? 0 : Fail(match.Failure);
        }

        // A terminal does not tell when a key is let go, so a direction holds until the next.
        private static void Play(Match match)
        {
            using var screen = new Screen();
            Console.TreatControlCAsInput = true;
            Steering steering = Steering.Stop;
            while (!match.HasEnded)
            {
                ConsoleKeyInfo key = Console.KeyAvailable ? Console.ReadKey(true) : default;
                if (key.Key == ConsoleKey.Q || key.KeyChar == '\u0003')
                    return;
                if (key.Key == ConsoleKey.C)
                    match.ContinueIfCutOff();
                steering = key.Key switch
                {
                    ConsoleKey.UpArrow or ConsoleKey.W => Steering.Up,
                    ConsoleKey.DownArrow or ConsoleKey.S => Steering.Down,
                    ConsoleKey.LeftArrow or ConsoleKey.A => Steering.Left,
                    ConsoleKey.RightArrow or ConsoleKey.D => Steering.Right,
                    ConsoleKey.X => Steering.Stop,
                    _ => steering,
                };
                match.Update(steering, isFiring: key.Key == ConsoleKey.Spacebar);
                screen.Draw(match);
                match.Session.Wait(15);
            }
        }
    }
}
