// Loads the tables and prints them, the enums and the constants as JSON, by reflection.
// On the way it checks that every key finds its row, and that every reference leads to its key's.
//
//   Dump FOLDER [ROW_SET]

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

static class Dump
{
    static int Main(string[] arguments)
    {
        Game.Data.Tables tables;
        try { tables = Game.Data.Tables.Load(arguments[0], arguments.ElementAtOrDefault(1)); }
        catch (Exception error) when (error is System.IO.InvalidDataException || error is ArgumentException)
        {
            Console.Error.WriteLine("Error\n" + error.Message);
            return 1;
        }
        var all = new List<string>();
        foreach (PropertyInfo table in tables.GetType().GetProperties())
        {
            all.Add(Member(table.Name, Table(table.GetValue(tables))));
        }
        foreach (Type type in tables.GetType().Assembly.GetExportedTypes().Where(it => it.Namespace == "Game.Data"))
        {
            var fields = type.GetFields(BindingFlags.Public | BindingFlags.Static);
            Func<FieldInfo, object> read = it => type.IsEnum ? it.GetRawConstantValue() : it.GetValue(null);
            if (fields.Length > 0) all.Add(Member(type.Name, Object(fields.Select(it => Member(it.Name, Json(read(it)))))));
        }
        Console.WriteLine(Object(all));
        return 0;
    }

    static void Demand(bool condition, object what)
    {
        if (!condition) throw new Exception($"wrong: {what}");
    }

    static object Get(object owner, string property) => owner.GetType().GetProperty(property)?.GetValue(owner);

    static string Table(object table)
    {
        var records = (IEnumerable)Get(table, "Records");
        foreach (MethodInfo find in table.GetType().GetMethods().Where(it => it.Name.StartsWith("FindBy")))
        {
            string suffix = find.Name.Substring("FindBy".Length);
            foreach (object record in records)
            {
                object[] key = find.GetParameters().Select(it => Get(record, it.Name.Substring("key".Length))).ToArray();
                Demand(find.Invoke(table, key) == record, find);
                Demand(table.GetType().GetMethod($"GetBy{suffix}OrThrow").Invoke(table, key) == record, find);
                Demand((bool)table.GetType().GetMethod($"Contains{suffix}").Invoke(table, key), find);
            }
        }
        return Json(records);
    }

    static void CheckReference(object key, object row, string name)
    {
        if (key is Array keys)
        {
            for (int i = 0; i < keys.Length; i++) CheckReference(keys.GetValue(i), ((Array)row).GetValue(i), name);
            return;
        }
        bool isNone = key == null || key.Equals(0);
        Demand(row == null ? isNone : row.GetType().GetProperties().Any(it => Equals(it.GetValue(row), key)), name);
    }

    static string Record(object record)
    {
        Type type = record.GetType();
        var members = new List<string>();
        if (type.BaseType != typeof(object)) members.Add(Member("$type", Json(type.Name)));
        foreach (PropertyInfo property in type.GetProperties().Where(it => it.CanWrite))
        {
            string name = property.Name;
            if (name.StartsWith("Has") && type.GetProperty(name.Substring("Has".Length)) != null) continue;
            object value = false.Equals(Get(record, "Has" + name)) ? null : property.GetValue(record);
            PropertyInfo row = type.GetProperty(name + "Row") ?? type.GetProperty(name + "Rows");
            if (row != null && !row.CanWrite && value != null) CheckReference(value, row.GetValue(record), name);
            members.Add(Member(name, Json(value)));
        }
        return Object(members);
    }

    static string Member(string name, string json) => $"{Json(name)}:{json}";

    static string Object(IEnumerable<string> members) => "{" + string.Join(",", members) + "}";

    static string Json(object value)
    {
        if (value == null) return "null";
        if (value is bool flag) return flag ? "true" : "false";
        if (value is string || value is Enum) return '"' + string.Concat(value.ToString().Select(each => $"\\u{(int)each:x4}")) + '"';
        if (value is float || value is double) return Convert.ToDouble(value).ToString("E16", CultureInfo.InvariantCulture);
        if (value is IEnumerable items) return "[" + string.Join(",", items.Cast<object>().Select(Json)) + "]";
        return value.GetType().IsPrimitive ? Convert.ToString(value, CultureInfo.InvariantCulture) : Record(value);
    }
}
