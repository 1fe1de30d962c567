// Runs the updater once, and prints what it changed.
//
//   Update URL FOLDER

using System;
using Game.Data.Runtime;

static class Update
{
    static int Main(string[] arguments)
    {
        // A proxy in the environment has no business with a server on loopback.
        System.Net.WebRequest.DefaultWebProxy = null;
        var updater = new TableUpdater(arguments[0], arguments[1]) { Timeout = TimeSpan.FromSeconds(5) };
        try
        {
            Console.WriteLine(string.Join(" ", updater.UpdateAsync().GetAwaiter().GetResult()));
            return 0;
        }
        catch (TableUpdateException error)
        {
            Console.Error.WriteLine("Error\n" + error.Message);
            return 1;
        }
    }
}
