package dev.rowcall.autoconfigure;

import dev.rowcall.JobAdmin;
import dev.rowcall.actuate.RowcallEndpoint;
import dev.rowcall.actuate.RowcallHealthIndicator;
import dev.rowcall.engine.Engine;
import dev.rowcall.inspect.AllQueues;
import dev.rowcall.inspect.NodeReport;
import dev.rowcall.job.Databases;
import dev.rowcall.job.Traces;
import dev.rowcall.observation.MicrometerTraces;
import dev.rowcall.observation.RowcallMetrics;
import dev.rowcall.store.IndexBuilds;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.propagation.Propagator;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class ActuatorConfiguration {

    @Bean
    NodeReport rowcallNodeReport(
            Engine engine, AllQueues statistics, Storage storage, ObjectProvider<NodeReport.Remark> ofFeatures) {
        Stream<NodeReport.Remark> own = Stream.of(
                new NodeReport.Remark(
                        "leases",
                        () -> storage.connection().whyPooled().map(why -> "renewed through the pool: " + why)),
                new NodeReport.Remark("schema", () -> storage.indexBuilds().flatMap(IndexBuilds::whatIsMissing)));
        return new NodeReport(
                engine,
                statistics,
                Stream.concat(own, ofFeatures.orderedStream()).toList());
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(ConditionalOnEnabledHealthIndicator.class)
    static class HealthComponent {

        @Bean
        @ConditionalOnEnabledHealthIndicator("rowcall")
        @ConditionalOnMissingBean(name = "rowcallHealthIndicator")
        RowcallHealthIndicator rowcallHealthIndicator(NodeReport report) {
            return new RowcallHealthIndicator(report);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
    static class ActuatorEndpoint {

        @Bean
        @ConditionalOnAvailableEndpoint
        RowcallEndpoint rowcallEndpoint(NodeReport report, JobAdmin jobs) {
            return new RowcallEndpoint(report, jobs);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterRegistry.class)
    static class Meters {

        @Bean
        RowcallMetrics rowcallMetrics(Databases databases, AllQueues statistics) {
            return new RowcallMetrics(databases, statistics);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(Tracer.class)
    static class Tracing {
        @Bean
        Traces rowcallTraces(ObjectProvider<Tracer> tracers, ObjectProvider<Propagator> propagators) {
            Tracer tracer = tracers.getIfUnique();
            Propagator propagator = propagators.getIfUnique();
            return tracer == null || propagator == null || tracer.equals(Tracer.NOOP)
                    ? Map::of
                    : new MicrometerTraces(tracer, propagator);
        }
    }
}
