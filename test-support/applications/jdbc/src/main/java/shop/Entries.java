package shop;

import org.springframework.data.annotation.Id;
import org.springframework.data.repository.ListCrudRepository;

/** With no {@code @Table}, it is found only while Spring Data JDBC is the only Spring Data module. */
interface Entries extends ListCrudRepository<Entries.Entry, Long> {
    record Entry(@Id Long id, String text) {}
}
