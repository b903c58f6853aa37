package dev.rowcall.store.schema;

import java.util.List;

/**
 * Tables that are versioned together, and that an application can leave out together.
 *
 * @param name the folder of its scripts, and its name in {@code rowcall_schema_version}
 * @param tables those that must be there once it is installed, and must not be before
 * @param ifTaken what else the user can do if one of them is the application's own
 */
public record SchemaPart(String name, List<String> tables, List<Class<?>> entities, String ifTaken) {}
