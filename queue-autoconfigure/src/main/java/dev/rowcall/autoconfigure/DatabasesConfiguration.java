package dev.rowcall.autoconfigure;

import dev.rowcall.databases.Opener;
import dev.rowcall.databases.Registry;
import dev.rowcall.databases.Router;
import dev.rowcall.engine.port.DatabaseRef;
import dev.rowcall.job.Databases;
import dev.rowcall.job.Jobs;
import dev.rowcall.settings.RowcallProperties;
import dev.rowcall.store.Locator;
import dev.rowcall.store.Server;
import dev.rowcall.store.jdbc.StartUpException;
import dev.rowcall.task.Scheduler;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanNotOfRequiredTypeException;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.function.SingletonSupplier;

/** The databases beside the main one. */
@Configuration(proxyBeanMethods = false)
class DatabasesConfiguration {

    @Bean
    Registry rowcallDatabaseRegistry(
            QueueDatabase.Application application,
            Servers servers,
            Storage storage,
            Jobs main,
            QueueDataSource dataSource,
            Locator locator,
            ListableBeanFactory beans) {
        Opener opener = new Opener() {
            @Override
            public Server connect(DataSource pool, Scheduler scheduler) {
                return servers.connect(pool, scheduler);
            }

            @Override
            public Jobs open(
                    DataSource pool, Server server, DatabaseRef which, @Nullable String schema, Scheduler scheduler) {
                return new QueueDatabase(
                                application,
                                servers.open(server, schema),
                                which,
                                scheduler,
                                () -> dataSource.transactionManager(pool),
                                any -> main)
                        .jobs();
            }
        };
        Registry registry = new Registry(
                new Registry.Main(main, dataSource.pool(), storage.server()), opener, locator, application.listeners());
        application
                .properties()
                .databases()
                .forEach((name, given) -> register(registry, name, given, dataSource.pool(), beans));
        return registry;
    }

    @Bean
    Databases rowcallDatabases(
            Registry registry, Locator locator, QueueDatabase.Application application, QueueDataSource dataSource) {
        return new Router(
                registry,
                locator,
                new Router.Application(
                        SingletonSupplier.of(dataSource::primary)::obtain,
                        application.running(),
                        application.observers()));
    }

    private static void register(
            Registry registry,
            String name,
            RowcallProperties.RegisteredDatabase given,
            DataSource main,
            ListableBeanFactory beans) {
        try {
            DataSource pool = given.bean() == null ? main : beans.getBean(given.bean(), DataSource.class);
            if (given.schema() == null) {
                registry.register(name, pool);
            } else {
                registry.register(name, pool, given.schema());
            }
        } catch (IllegalArgumentException | NoSuchBeanDefinitionException | BeanNotOfRequiredTypeException invalid) {
            throw new StartUpException(
                    "rowcall.databases.%s is invalid: %s.".formatted(name, invalid.getMessage()),
                    "Give it the name of a DataSource bean as .bean, a schema as .schema, or both.",
                    invalid);
        }
    }
}
