package dev.rowcall.store.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import liquibase.integration.spring.SpringLiquibase;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.core.io.DefaultResourceLoader;

@Tag("slow")
@ParameterizedClass
@EnumSource(
        value = Product.class,
        names = {"MYSQL", "MARIADB"})
class MySqlStartUpTest extends DatabaseTest {

    private final Product product;

    MySqlStartUpTest(Product product) {
        super(product);
        this.product = product;
    }

    @Test
    void whatWouldBreakAGuaranteeStopsStartUp() {
        assertThat(startUpFailure(
                        LeanApplication.class, "spring.datasource.url=" + database.url() + "&useAffectedRows=true"))
                .contains("Take useAffectedRows out");
        assertThat(startUpFailure(
                        LeanApplication.class, "spring.datasource.hikari.connection-init-sql=set names latin1"))
                .contains("latin1");
        start(LeanApplication.class).close();
        database.jdbc().execute("alter table rowcall_subscription engine = MyISAM");
        assertThat(startUpFailure(LeanApplication.class)).contains("rowcall_subscription (MyISAM)");
        database.jdbc()
                .execute(
                        "alter table rowcall_subscription engine = InnoDB, convert to character set utf8mb4 collate utf8mb4_general_ci");
        assertThat(startUpFailure(LeanApplication.class)).contains("rowcall_subscription (utf8mb4_general_ci)");
        assertThatThrownBy(() -> Requirements.checkServer(Map.of("tidb_txn_mode", "pessimistic"), true))
                .hasMessageContaining("TiDB");
        assertThatThrownBy(
                        () -> Requirements.checkServer(Map.of("group_replication_single_primary_mode", "OFF"), false))
                .hasMessageContaining("multi-primary");
        boolean mariaDb = product == Product.MARIADB;
        assertThatThrownBy(() -> Requirements.checkVersion(mariaDb ? "10.5.27-MariaDB" : "5.7.44-log", mariaDb))
                .hasMessageContaining("SKIP LOCKED");
    }

    @Test
    @Tag("long")
    void aServerThatLogsStatementsStopsStartUp() throws IOException {
        database = closing(product.newServer("--log-bin=changes", "--server-id=1", "--binlog-format=STATEMENT"))
                .newDatabase();

        assertThat(startUpFailure(LeanApplication.class)).contains("Set binlog_format to ROW");
    }

    @Test
    void aMemberOfAGaleraClusterIsRefusedUnlessItIsTheOnlyWriter() {
        Map<String, String> member = Map.of("wsrep_on", "ON", "wsrep_provider", "libgalera_smm.so");

        assertThatThrownBy(() -> Requirements.checkServer(member, false)).hasMessageContaining("Galera");
        assertThatNoException().isThrownBy(() -> Requirements.checkServer(member, true));
    }

    @Test
    void theManualsRecipeForLiquibaseMakesTablesThatStartUpAccepts(@TempDir Path folder) throws Exception {
        String changeSet = """
                - changeSet:
                    id: %1$s
                    author: rowcall
                    changes:
                      - sqlFile: {path: dev/rowcall/schema/mysql/%1$s.sql, splitStatements: true, stripComments: false}
                """;
        Path changes = Files.writeString(
                folder.resolve("changelog.yaml"),
                Stream.of("jobs/2", "jobs/3", "newsletter/1", "newsletter/2")
                        .map(changeSet::formatted)
                        .collect(Collectors.joining("", "databaseChangeLog:\n", "")));
        SpringLiquibase liquibase = new SpringLiquibase();
        liquibase.setAnalyticsEnabled(false);
        liquibase.setDataSource(database.jdbc().getDataSource());
        liquibase.setResourceLoader(new DefaultResourceLoader(
                closing(new URLClassLoader(new URL[] {folder.toUri().toURL()}))));
        liquibase.setChangeLog("classpath:" + changes.getFileName());
        liquibase.afterPropertiesSet();

        JobQueue jobs =
                start(LeanApplication.class, "rowcall.initialize-schema=false").jobs();

        assertThat(jobs.enqueueEach("work", List.of("key", "KEY", "key "), JobOptions.defaults()::withUniqueKey))
                .doesNotHaveDuplicates();
    }
}
