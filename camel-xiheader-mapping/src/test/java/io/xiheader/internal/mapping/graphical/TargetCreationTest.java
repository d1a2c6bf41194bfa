// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import static io.xiheader.internal.mapping.graphical.Box.call;
import static io.xiheader.internal.mapping.graphical.Box.constant;
import static io.xiheader.internal.mapping.graphical.Box.source;
import static io.xiheader.internal.mapping.graphical.Draft.MANY;
import static io.xiheader.internal.mapping.graphical.Draft.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.header.XiHeader;
import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingRun;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TargetCreationTest {
    private static final Box ROW = source("/In/R");
    private static final Box VALUE = source("/In/R/V");

    @TempDir
    Path folder;

    private Draft rows(Draft.Field... fields) {
        return new Draft(folder).out(field("L", 0, MANY, ROW, fields));
    }

    @Test
    void suppressedEntryUsesUpOneContextOfEveryDescendant() throws IOException {
        Draft draft = new Draft(folder)
                .out(field(
                        "L",
                        0,
                        MANY,
                        call("createIf", source("/In/R/@ok").with("context", "/In")),
                        field("C", 0, 1, VALUE, field("D", 1, 1, source("/In/R/V/@d")))));

        assertThat(draft.run("<R ok='0'><V d='x'/><V d='c1'/></R><R ok='1'><V d='c2'/></R>"))
                .isEqualTo("<L><C><D>c2</D></C></L>");
    }

    @Test
    void valuesBeyondTheMaximumAndSurplusContextsAreLost() throws IOException {
        assertThat(new Draft(folder).out(field("A", 0, 2, VALUE)).run("<R><V>1</V><V>2</V><V>3</V></R><R><V>4</V></R>"))
                .isEqualTo("<A>1</A><A>2</A>");
    }

    @Test
    void missingMandatoryValueNamesItsPlaceAndShowsTheQueue() {
        assertThatThrownBy(() -> rows(field("A", 1, 1, VALUE)).run("<R><V>1</V></R><R/>"))
                .hasMessage("""
                        The target field /Out/L/A in /Out/L[2] fails: it must occur at least once, but its queue has no \
                        value for this place
                        Input queues:
                          /In/R/V: ["1"] []""");
    }

    @Test
    void mandatoryFieldBehindRemoveContextsRepeatsTheLastValue() throws IOException {
        Box flat = call("removeContexts", VALUE);

        assertThat(rows(field("A", 2, 2, flat), field("B", 0, 1, flat)).run("<R><V>a</V></R><R><V>b</V></R>"))
                .isEqualTo("<L><A>a</A><A>b</A><B>a</B></L><L><A>b</A><A>b</A></L>");
    }

    @Test
    void unmappedStructureIsMadeOnlyIfItIsMandatory() throws IOException {
        Draft draft = new Draft(folder)
                .out(
                        field("M", 2, 2, null, field("A", 0, 1, constant("a"))),
                        field("E", 1, 1, null, field("A", 0, 1, null)),
                        field("O", 0, 1, null, field("A", 0, 1, call("nowhere.f"))),
                        field("T", 0, 1, constant("text"), field("A", 0, 1, null)));

        assertThat(draft.run("")).isEqualTo("<M><A>a</A></M><M><A>a</A></M><E/><T>text</T>");
        assertThat(draft.load().describe()).contains("for want of a mapping of their own: /Out/O");
    }

    @Test
    void duplicatesFollowTheOriginalAndDisabledSubtreesGo() throws IOException {
        Draft draft = new Draft(folder)
                .map("/Out/P[2]", constant(""))
                .map("/Out/P[2]/A", constant("2"))
                .map("/Out/P[1]/A", call("nowhere.f"))
                .disable("/Out/P[1]")
                .out(
                        field("P", 0, MANY, constant(""), field("A", 0, 1, constant("0"))),
                        field("Z", 0, 1, constant("z")));

        assertThat(draft.run("")).isEqualTo("<P><A>0</A></P><P><A>2</A></P><Z>z</Z>");
    }

    @Test
    void missingOptionalStructureKeepsItsChildrenInStep() throws IOException {
        Draft draft = rows(field(
                "S",
                0,
                1,
                VALUE,
                field("A", 0, 1, call("mapWithDefault", source("/In/R/V/A")).with("default_value", "-"))));

        assertThat(draft.run("<R/><R><V/></R><R/><R><V><A>x</A></V></R>"))
                .isEqualTo("<L/><L><S><A>-</A></S></L><L/><L><S><A>x</A></S></L>");
    }

    @Test
    void missingContextElementFailsOnlyWhereTheReadingsDiffer() throws IOException {
        Draft draft = rows(field("A", 0, 1, source("/In/R/V/A")));
        String late = "<R/><R><V><A>x</A></V></R>";

        assertThat(draft.run("<R><V><A>x</A></V></R><R/>")).isEqualTo("<L><A>x</A></L><L/>");
        assertThatThrownBy(() -> draft.run(late))
                .hasMessageContainingAll("/Out/L/A", "reading.missingContext=empty", "missing [\"x\"]");
        assertThat(draft.option("reading.missingContext", "empty").run(late)).isEqualTo("<L/><L><A>x</A></L>");
        assertThat(draft.option("reading.missingContext", "skip").run(late)).isEqualTo("<L><A>x</A></L><L/>");
    }

    @Test
    void missingContextElementHasNoContext() throws IOException {
        Draft draft = new Draft(folder)
                .out(field("L", 0, MANY, call("removeContexts", VALUE), field("A", 1, 1, source("/In/R/V/A"))));

        assertThat(draft.run("<R/><R><V><A>x</A></V></R><R/><R><V><A>y</A></V></R>"))
                .isEqualTo("<L><A>x</A></L><L><A>y</A></L>");
    }

    @Test
    void emptyParentUsesUpAnEmptyContextButValuesThereAreAnOpenCase() throws IOException {
        Draft draft = rows(field("S", 0, 1, VALUE, field("U", 0, 1, source("/In/R/U"))));
        String second = "<R><V/><U>2</U></R>";
        String orphan = "<R><U>1</U></R>" + second;

        assertThat(draft.run("<R/>" + second)).isEqualTo("<L/><L><S><U>2</U></S></L>");
        assertThatThrownBy(() -> draft.run(orphan))
                .hasMessageContainingAll("/Out/L/S/U", "reading.emptyParent=consume");
        assertThat(draft.option("reading.emptyParent", "consume").run(orphan)).isEqualTo("<L/><L><S><U>2</U></S></L>");
        assertThat(draft.option("reading.emptyParent", "keep").run(orphan)).isEqualTo("<L/><L><S><U>1</U></S></L>");
    }

    @Test
    void variableHoldsItsValueForSiblingsAndTheirDescendants() throws IOException {
        Draft draft = rows(field("A", 1, 1, call("concat", source("/Out/*head"), source("/Out/L/*own"))))
                .map("/Out/*head", source("/In/H"))
                .map("/Out/L/*own", VALUE);
        String several = "<H>h</H><R><V>1</V><V>2</V></R>";

        assertThat(draft.run("<H>h</H><R><V>1</V></R><R><V>2</V></R>")).isEqualTo("<L><A>h1</A></L><L><A>h2</A></L>");
        assertThatThrownBy(() -> draft.run(several)).hasMessageContainingAll("/Out/L/*own", "reading.variable=first");
        assertThat(draft.option("reading.variable", "first").run(several)).isEqualTo("<L><A>h1</A></L>");
    }

    @Test
    void variableWithSurplusContextsCanBeReadAsAQueue() throws IOException {
        Draft draft = rows(field("A", 1, 1, source("/Out/*all"))).map("/Out/*all", VALUE);
        String rows = "<R><V>1</V></R><R><V>2</V></R>";

        assertThatThrownBy(() -> draft.run(rows)).hasMessageContaining("reading.variable=queue");
        assertThat(draft.option("reading.variable", "queue").run(rows)).isEqualTo("<L><A>1</A></L><L><A>2</A></L>");
    }

    @Test
    void textArrivesWholeAndStaysText() throws IOException {
        Draft draft = new Draft(folder)
                .out(
                        field("A", 0, 9, source("/In/V")),
                        field("X", 0, 1, source("/In/S").with("asXml", "x")));
        String longText = "é😀".repeat(5000);

        assertThat(draft.run("<V>a&amp;<![CDATA[<b>]]><!-- c -->&#13;</V><V>" + longText
                        + "</V><V> </V><S k='1'><T>t</T></S>"))
                .isEqualTo("<A>a&amp;&lt;b>&#xd;</A><A>" + longText + "</A><A> </A>"
                        + "<X>&lt;?xml version=\"1.0\" encoding=\"UTF-8\"?>&lt;S k=\"1\">&lt;T>t&lt;/T>&lt;/S></X>");
    }

    @Test
    void halfACharacterIsRefused() {
        Draft draft = new Draft(folder)
                .out(field("A", 0, 1, call("substring", source("/In/V")).with("count", "1")));

        assertThatThrownBy(() -> draft.run("<V>😀</V>")).hasMessageContainingAll("/Out/A", "U+D83D");
    }

    @Test
    void otherRootsBrokenDocumentsAndEntitiesAreRefused() throws IOException {
        Mapping mapping =
                rows(field("A", 0, 1, VALUE)).file("secret.txt", "secret").load();
        MappingRun run = new MappingRun(XiHeader.EMPTY);
        String entity = "<!DOCTYPE In [<!ENTITY e SYSTEM '"
                + folder.resolve("mapping/secret.txt").toUri() + "'>]><In><R><V>&e;</V></R></In>";

        assertThatThrownBy(() -> Draft.run(mapping, run, "<In xmlns='urn:x'/>"))
                .hasMessageContaining("root element is {urn:x}In");
        assertThatThrownBy(() -> Draft.run(mapping, run, "<In><R>"))
                .hasMessageContaining("not well-formed XML in line 1");
        assertThatThrownBy(() -> Draft.run(mapping, run, entity)).hasMessageContaining("Undeclared general entity");
        assertThatThrownBy(() -> Draft.run(mapping, run, "<In>" + "<a>".repeat(2000)))
                .hasMessageContaining("Depth");
    }
}
