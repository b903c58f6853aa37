package dev.rowcall.sample;

import dev.rowcall.testsupport.ChildJvm;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The sample in a process of its own, and a client for its HTTP API. */
final class SampleNode implements AutoCloseable {

    private static final String BOUNDARY = "rowcall-test-boundary";

    final ChildJvm process;
    private final HttpClient http = HttpClient.newHttpClient();

    SampleNode(String... properties) {
        process = new ChildJvm(
                SampleApplication.class,
                Stream.concat(Stream.of("server.port=0"), Stream.of(properties)).toList());
    }

    /** Waits for the address that the sample prints. */
    String url() {
        return process.awaitOutput("sample is at (\\S+)").group(1);
    }

    String password() {
        return process.awaitOutput("with the password (\\S+)").group(1);
    }

    HttpResponse<String> upload(String subject, String file) {
        String body = part("name=\"subject\"", subject)
                + part("name=\"content\"", "<p>Hello</p>")
                + part("name=\"recipients\"; filename=\"list.csv\"", file)
                + "--" + BOUNDARY + "--\r\n";
        return send(loggedIn("/api/newsletters")
                .header("Content-Type", "multipart/form-data; boundary=" + BOUNDARY)
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    HttpResponse<String> get(String path) {
        return send(loggedIn(path));
    }

    /** With no login. */
    HttpResponse<String> browse(String path) {
        return send(HttpRequest.newBuilder(URI.create(url() + path)));
    }

    JsonNode json(String path) {
        return JsonMapper.shared().readTree(get(path).body());
    }

    @Override
    public void close() {
        process.terminate();
        process.awaitExit();
    }

    private HttpRequest.Builder loggedIn(String path) {
        byte[] login = ("user:" + password()).getBytes(StandardCharsets.UTF_8);
        return HttpRequest.newBuilder(URI.create(url() + path))
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
    }

    private static String part(String disposition, String value) {
        return "--" + BOUNDARY + "\r\nContent-Disposition: form-data; " + disposition + "\r\n\r\n" + value + "\r\n";
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
