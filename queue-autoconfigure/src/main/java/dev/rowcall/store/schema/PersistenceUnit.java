package dev.rowcall.store.schema;

import dev.rowcall.store.Platform;
import java.util.List;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.hibernate.boot.model.naming.PhysicalNamingStrategyStandardImpl;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.jpa.HibernatePersistenceConfiguration;

/**
 * Builds the persistence unit of Rowcall's entities. It shares the application's DataSource and nothing else, so the
 * application's {@code ddl-auto}, naming strategy, converters, default schema and tenant resolver never meet our
 * tables, and our entities never meet the application's.
 */
public final class PersistenceUnit {

    private PersistenceUnit() {}

    public static SessionFactory create(DataSource dataSource, Platform platform, List<Class<?>> entities) {
        return configure(dataSource, platform, entities).createEntityManagerFactory();
    }

    /** Takes the database's product name on trust, and does not connect. */
    public static SessionFactory createOffline(
            DataSource dataSource, Platform platform, List<Class<?>> entities, String product) {
        return configure(dataSource, platform, entities)
                .property(AvailableSettings.ALLOW_METADATA_ON_BOOT, false)
                .property(AvailableSettings.JAKARTA_HBM2DDL_DB_NAME, product)
                .createEntityManagerFactory();
    }

    private static HibernatePersistenceConfiguration configure(
            DataSource dataSource, Platform platform, List<Class<?>> entities) {
        HibernatePersistenceConfiguration unit = new HibernatePersistenceConfiguration("rowcall");
        entities.forEach(unit::managedClass);
        unit.property(AvailableSettings.JAKARTA_NON_JTA_DATASOURCE, dataSource)
                .properties(platform.dialect().hibernateSettings())
                // Spelled out, since hibernate.properties and system properties apply to every unit.
                .property(AvailableSettings.HBM2DDL_AUTO, "none")
                .property(AvailableSettings.JAKARTA_HBM2DDL_DATABASE_ACTION, "none")
                .property(AvailableSettings.PHYSICAL_NAMING_STRATEGY, new PhysicalNamingStrategyStandardImpl())
                .property(AvailableSettings.USE_SECOND_LEVEL_CACHE, false)
                .property(AvailableSettings.JAKARTA_VALIDATION_MODE, "none")
                .property(AvailableSettings.XML_MAPPING_ENABLED, false)
                // The engine logs an outage once, where Hibernate would log every try.
                .property(AvailableSettings.LOG_JDBC_ERRORS, false)
                .property(AvailableSettings.IN_CLAUSE_PARAMETER_PADDING, true)

                // The caller's transaction is on the connection, where this unit does not see it.
                .property(AvailableSettings.ALLOW_UPDATE_OUTSIDE_TRANSACTION, true);
        return unit;
    }
}
