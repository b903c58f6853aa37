package dev.rowcall.sample;

import dev.rowcall.newsletter.ImportOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;
import org.springframework.util.FileSystemUtils;
import org.springframework.web.multipart.MultipartFile;

/** Keeps each uploaded file on this node until its draft is sent or discarded, so that it can be read again. */
@Component
class RecipientLists implements AutoCloseable {

    private static final Duration KEPT = Duration.ofDays(1);

    /** An uploaded file. The token names it in a form. */
    public record Upload(String token, String name, Path path, Instant at) {}

    /** How a draft got its recipients. */
    public record Imported(Upload file, ImportOptions options) {}

    private final Path directory = Files.createTempDirectory("rowcall-sample");
    private final Map<String, Upload> uploads = new ConcurrentHashMap<>();
    private final Map<Long, Imported> imports = new ConcurrentHashMap<>();

    RecipientLists() throws IOException {}

    Upload keep(MultipartFile file) throws IOException {
        uploads.values().stream()
                .filter(old -> old.at().plus(KEPT).isBefore(Instant.now()))
                .forEach(this::delete);
        String token = UUID.randomUUID().toString();
        Upload upload =
                new Upload(token, String.valueOf(file.getOriginalFilename()), directory.resolve(token), Instant.now());
        file.transferTo(upload.path());
        uploads.put(token, upload);
        return upload;
    }

    Optional<Upload> upload(String token) {
        return Optional.ofNullable(uploads.get(token));
    }

    void remember(long draft, Imported imported) {
        imports.values().removeIf(earlier -> earlier.file().equals(imported.file()));
        imports.put(draft, imported);
    }

    Optional<Imported> of(long draft) {
        return Optional.ofNullable(imports.get(draft));
    }

    void forget(long draft) {
        of(draft).map(Imported::file).ifPresent(this::delete);
    }

    @Override
    public void close() throws IOException {
        FileSystemUtils.deleteRecursively(directory);
    }

    private void delete(Upload upload) {
        uploads.remove(upload.token());
        imports.values().removeIf(imported -> imported.file().equals(upload));
        FileSystemUtils.deleteRecursively(upload.path().toFile());
    }
}
