<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:str="http://exslt.org/strings"
    xmlns:vm="java:com.sap.aii.mapping.value.api.XIVMService" xmlns:upper="java:com.example.scenario.Upper"
    exclude-result-prefixes="str vm upper">
  <xsl:template match="/">
    <Ledger>
      <Line>
        <Number><xsl:value-of select="upper:of(str:tokenize(//BELNR, '/')[2])"/></Number>
        <Country><xsl:value-of select="vm:executeMapping('SHOP', 'Country', //LAND1, 'ERP', 'ISO')"/></Country>
      </Line>
    </Ledger>
  </xsl:template>
</xsl:stylesheet>
